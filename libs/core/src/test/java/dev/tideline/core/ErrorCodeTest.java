package dev.tideline.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ErrorCodeTest {
    @Test
    void theManualExplainsEveryCodeAsReportsDo() throws IOException {
        assertThat(Files.readAllLines(Path.of("../../docs/reports.md")))
                .containsAll(Stream.of(ErrorCode.values())
                        .map(ErrorCodeTest::tableRow)
                        .toList());
    }

    private static String tableRow(ErrorCode code) {
        return "| `" + code + "`" + (code.isWarning() ? " (warning)" : "") + " | " + code.likelyCause() + " | "
                + code.nextStep() + " |";
    }
}
