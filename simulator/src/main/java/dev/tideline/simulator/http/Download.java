package dev.tideline.simulator.http;

import dev.tideline.simulator.behaviour.Fault;
import dev.tideline.simulator.behaviour.Faults;
import dev.tideline.simulator.extract.ProducedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;

/** Sends a file's bytes, or the damage that a fault does to them. */
public final class Download {
    private static final int BUFFER = 1 << 16;

    private Download() {}

    public static void send(ProducedFile file, long offset, long length, OutputStream out, Faults faults)
            throws IOException {
        boolean holdsRows = file.content().holdsRows();
        boolean cut = holdsRows && faults.strikes(Fault.CUT_DOWNLOAD, List.of(file.store()));
        boolean corrupt = holdsRows && !cut && faults.strikes(Fault.CORRUPT_DOWNLOAD, List.of(file.store()));
        try (InputStream in = Files.newInputStream(file.path())) {
            in.skipNBytes(offset);
            if (!cut && !corrupt) {
                copy(in, out, length);
                return;
            }
            copy(in, out, length / 2);
            if (cut) {
                out.flush();
                throw new IOException("The download is cut on purpose");
            }
            out.write(~in.read());
            copy(in, out, length - length / 2 - 1);
        }
    }

    private static void copy(InputStream in, OutputStream out, long length) throws IOException {
        byte[] buffer = new byte[(int) Math.min(BUFFER, length)];
        for (long left = length; left > 0; left -= buffer.length) {
            out.write(buffer, 0, in.readNBytes(buffer, 0, (int) Math.min(buffer.length, left)));
        }
    }
}
