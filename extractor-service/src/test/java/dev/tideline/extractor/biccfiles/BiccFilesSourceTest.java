package dev.tideline.extractor.biccfiles;

import dev.tideline.extractor.SourceContract;
import java.time.Duration;
import java.util.List;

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
}
