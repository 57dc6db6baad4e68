package dev.tideline.core.config;

import dev.tideline.core.Word;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param deadline how long a service that owes a run something may stay silent before the run is reported without it */
public record ReportConfig(Duration deadline, @Nullable Mail mail) {
    /** How often a busy service says that it is alive. */
    public Duration heartbeat() {
        return deadline.dividedBy(4);
    }

    public record Mail(
            String host,
            int port,
            Tls tls,
            @Nullable String username,
            @Nullable Secret password,
            String from,
            List<String> to,
            When when) {}

    public enum Tls implements Word {
        STARTTLS,
        IMPLICIT,
        NONE
    }

    public enum When implements Word {
        ALWAYS,
        FAILURE
    }
}
