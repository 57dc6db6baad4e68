package dev.tideline.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.simulator.bucket.Bucket;
import dev.tideline.simulator.extract.ProducedFile;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Object;

class BucketTest extends WithPod {
    private final Bucket bucket = fusion.bucket();

    @Test
    void servesARequestsFilesToTheAwsClient() throws Exception {
        List<ProducedFile> files = fusion.files(client.run(ordersJob(), "EXTERNAL_STORAGE_LIST", bucket.storageName()));
        ProducedFile data = files.get(0);
        try (S3Client s3 = s3(bucket.secretKey(), bucket.region())) {
            assertThat(s3.listObjectsV2Paginator(
                                    list -> list.bucket(bucket.name()).maxKeys(2))
                            .contents())
                    .extracting(S3Object::key)
                    .containsExactlyElementsOf(
                            files.stream().map(ProducedFile::name).sorted().toList());
            assertThat(s3.headObject(head -> head.bucket(bucket.name()).key(data.name()))
                            .contentLength())
                    .isEqualTo(data.size());
            assertThat(s3.getObjectAsBytes(get -> get.bucket(bucket.name()).key(data.name()))
                            .asByteArray())
                    .isEqualTo(data.bytes());
            assertThat(s3.getObjectAsBytes(get ->
                                    get.bucket(bucket.name()).key(data.name()).range("bytes=0-1"))
                            .asUtf8String())
                    .isEqualTo("PK");
            assertThatThrownBy(() ->
                            s3.getObjectAsBytes(get -> get.bucket(bucket.name()).key("none")))
                    .isInstanceOf(NoSuchKeyException.class);
        }
        assertThat(fusion.ucm().files()).isEmpty();
    }

    @Test
    void rollsUpFoldersAcrossPages() {
        ProducedFile file = fusion.dropInBucket(Drop.full(List.of(ORDERS))).get(0);
        Stream.of("a b/x/1", "a b/x/2", "a b/y/ü+1").forEach(key -> bucket.put(key, file));
        try (S3Client s3 = s3(bucket.secretKey(), bucket.region())) {
            assertThat(s3.listObjectsV2Paginator(list -> list.bucket(bucket.name())
                                    .prefix("a b/")
                                    .delimiter("/")
                                    .maxKeys(1))
                            .commonPrefixes())
                    .extracting(CommonPrefix::prefix)
                    .containsExactly("a b/x/", "a b/y/");
            assertThat(s3.getObjectAsBytes(get -> get.bucket(bucket.name()).key("a b/y/ü+1"))
                            .asByteArray())
                    .isEqualTo(file.bytes());
        }
    }

    @ParameterizedTest
    @CsvSource({"wrong,us-ashburn-1", "simulator-secret-key,us-east-1"})
    void refusesAWrongKeyOrRegion(String secret, String region) {
        try (S3Client s3 = s3(secret, region)) {
            assertThatThrownBy(() -> s3.listObjectsV2(list -> list.bucket(bucket.name())))
                    .hasMessageContaining("signature does not match");
        }
    }

    private S3Client s3(String secret, String region) {
        return S3Client.builder()
                .endpointOverride(bucket.endpoint())
                .forcePathStyle(true)
                .region(Region.of(region))
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(bucket.accessKey(), secret)))
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .build();
    }
}
