package dev.tideline.stack;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the tests of whole stacks share. */
final class Fixtures {
    static final String CONFIG = """
            sources:
              dropped: {type: bicc-files, url: ./bucket}
            destinations:
              dev: {type: files, url: ./dev}
            groups:
              reference:
                source: dropped
                tables: [FscmTopModelAM.PrcExtractAM.PozBiccExtractAM.SupplierExtractPVO]
            """;

    private Fixtures() {}

    static StackOptions optionsIn(Path temp) throws IOException {
        System.setProperty(
                Checkout.ROOT_PROPERTY,
                StandInService.checkoutIn(temp.resolve("checkout")).toString());
        return StackOptions.of(temp.resolve("Zoë's home"), Files.writeString(temp.resolve("tideline.yaml"), CONFIG));
    }

    static void forgetCheckout() throws IOException {
        Files.delete(Path.of(System.clearProperty(Checkout.ROOT_PROPERTY), "libs/local-stack"));
    }

    static String get(URI url) throws IOException {
        try (InputStream reply = url.resolve("/").toURL().openStream()) {
            return new String(reply.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** An orphan that has ended stays listed until something reaps it, but has lost its command line. */
    static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().commandLine().isPresent();
    }
}
