package dev.tideline.storage.bucket;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.config.StorageLocation;
import java.util.Objects;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** Says what a bucket's error most likely means. Causes are left out, since a server's text may echo a key. */
record BucketFailures(StorageLocation.Bucket location) {
    Failure explain(SdkException thrown) {
        if (!(thrown instanceof AwsServiceException refusal)) {
            return thrown.getCause() instanceof Failure failure ? failure : unreachable(thrown);
        }
        int status = refusal.statusCode();
        String code = Objects.requireNonNullElse(refusal.awsErrorDetails().errorCode(), "");
        String answered = location.describe() + " answered " + (status + " " + code).strip() + ". ";
        if (status == 429 || status == 503) {
            return new Failure(
                    ErrorCode.STORAGE_THROTTLED, answered + "The bucket is busy, or is throttling requests.");
        }
        if (status > 404) {
            return new Failure(ErrorCode.STORAGE_UNREACHABLE, answered + "The server could not serve the call.");
        }
        if (status == 404) {
            return new Failure(
                    ErrorCode.STORAGE_NOT_FOUND,
                    answered + "The bucket does not exist, or no policy lets these keys see it.");
        }
        if (status < 400) {
            return new Failure(
                    ErrorCode.STORAGE_NOT_FOUND,
                    answered
                            + "The server redirects, and credentials follow no redirect. Most likely the bucket is in another region.");
        }
        if (code.equals("AccessDenied")) {
            return new Failure(
                    ErrorCode.STORAGE_ROLE_MISSING,
                    answered + "Most likely no policy lets these keys list and read the bucket.");
        }
        return new Failure(
                ErrorCode.STORAGE_LOGIN_REFUSED,
                answered + "Most likely the access key, the secret key or the region (" + location.region()
                        + ") is wrong.");
    }

    Failure unreachable(Exception thrown) {
        return new Failure(
                ErrorCode.STORAGE_UNREACHABLE,
                location.describe() + " cannot be reached. Most likely the server is down, or the network is cut: "
                        + thrown.getMessage());
    }
}
