package dev.tideline.extractor.bicc;

import dev.tideline.extractor.SourceContract;
import dev.tideline.simulator.bucket.Bucket;

class BiccBucketTest extends SourceContract {
    @Override
    protected String settings() {
        Bucket bucket = fusion.bucket();
        return BiccSourceTest.settings(fusion)
                + ", bucket: {name: %s, url: '%s', region: %s, access_key: '%s', secret_key: '%s'}"
                        .formatted(
                                bucket.storageName(),
                                bucket.url(),
                                bucket.region(),
                                bucket.accessKey(),
                                bucket.secretKey());
    }

    @Override
    protected void publish(boolean withKeys) {}
}
