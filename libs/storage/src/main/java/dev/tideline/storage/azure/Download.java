package dev.tideline.storage.azure;

import com.azure.core.util.Context;
import com.azure.storage.blob.models.BlobDownloadContentResponse;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one version of a blob in ranges, so that a cut connection costs one range and a slow reader holds none. */
final class Download extends InputStream {
    private static final long RANGE = Upload.BLOCK;

    private final BlockBlobClient blob;
    private final Calls calls;
    private ByteArrayInputStream range = new ByteArrayInputStream(new byte[0]);
    private @Nullable String version;
    private long fetched;
    private long size;

    private Download(BlockBlobClient blob, Calls calls) {
        this.blob = blob;
        this.calls = calls;
    }

    static Optional<InputStream> of(BlockBlobClient blob, Calls calls) {
        Download download = new Download(blob, calls);
        return calls.unless(Refusal::isAbsent, download::fetch);
    }

    @Override
    public int read() {
        return current().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        return length == 0 ? 0 : current().read(buffer, offset, length);
    }

    private ByteArrayInputStream current() {
        while (range.available() == 0 && fetched < size) {
            if (calls.unless(Refusal::isConditionUnmet, this::fetch).isEmpty()) {
                throw new Failure(
                        ErrorCode.STORAGE_UNREACHABLE,
                        blob.getBlobName() + " at " + calls.place()
                                + " was replaced or removed while it was being read.");
            }
        }
        return range;
    }

    private InputStream fetch() {
        try {
            take(blob.downloadContentWithResponse(
                    null,
                    new BlobRequestConditions().setIfMatch(version),
                    new BlobRange(fetched, RANGE),
                    false,
                    null,
                    Context.NONE));
        } catch (Refusal refusal) {
            boolean emptyBlob = refusal.status == 416 && fetched == 0;
            if (!emptyBlob) {
                throw refusal;
            }
        }
        return this;
    }

    private void take(BlobDownloadContentResponse reply) {
        byte[] bytes = reply.getValue().toBytes();
        String span = reply.getDeserializedHeaders().getContentRange();
        range = new ByteArrayInputStream(bytes);
        version = reply.getDeserializedHeaders().getETag();
        fetched += bytes.length;
        size = span == null ? fetched : Long.parseLong(span.substring(span.indexOf('/') + 1));
    }
}
