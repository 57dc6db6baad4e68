package dev.tideline.extractor.biccfiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.extractor.Samples;
import dev.tideline.extractor.SourceContract;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class BiccFilesSourceTest extends SourceContract {
    @Override
    protected String settings() {
        return "type: bicc-files, url: ./dropped";
    }

    @Override
    protected void publish(boolean withKeys) {
        fusion.clock().advance(Duration.ofSeconds(2));
        var drop = dev.tideline.simulator.Drop.incremental(List.of(OBJECT)).withStatusFile();
        fusion.drop(folder.resolve("dropped"), withKeys ? drop.withKeys() : drop);
    }

    @Override
    protected List<String> columnsOfKnownType() {
        return List.of();
    }

    @Test
    void anEncryptedFileThatWasAlteredIsRefusedThoughItsManifestAgrees() throws Exception {
        configurePgp(true, true);
        publish(false);
        var file = fusion.files(OBJECT).get(0);
        byte[] altered = file.bytes();
        altered[altered.length - 1] ^= 1;
        Path dropped = folder.resolve("dropped");
        Files.write(dropped.resolve(file.name()), altered);
        Path manifest =
                dropped.resolve(fusion.files().get(fusion.files().size() - 1).name());
        Files.writeString(manifest, Files.readString(manifest).replace(file.md5(), Samples.md5(altered)));

        assertThat(rig.extract("orders").failure().message()).contains("integrity check");
        assertThat(rig.landing.pending()).isEmpty();
    }
}
