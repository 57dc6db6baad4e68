package dev.tideline.delivery.files;

import dev.tideline.core.batch.Manifest;
import dev.tideline.delivery.destination.Batch;

/** Decides which files a batch yields at a {@code files} destination. */
public interface FileFormat {
    /** The source's files as they came. */
    FileFormat SOURCE = (batch, writer) -> writer.write(batch.manifest(), batch.contents());

    /** Calls the writer once. Anything made for it may be removed when it returns. */
    void render(Batch batch, Writer writer);

    interface Writer {
        /** @param manifest lists the files to deliver, with their checksums, and is delivered after them */
        void write(Manifest manifest, Batch.Contents contents);
    }
}
