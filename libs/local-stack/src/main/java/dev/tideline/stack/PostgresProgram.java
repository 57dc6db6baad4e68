package dev.tideline.stack;

import com.sun.security.auth.module.UnixSystem;
import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Makes and runs one PostgreSQL cluster. */
final class PostgresProgram implements Program {
    static final String USER = "tideline";

    /**
     * PostgreSQL does not watch its standard input, so a child of it does, and asks for a fast shutdown. A new shell
     * reads its parent's pid afresh, which proves that the pid is still the server's.
     */
    private static final String END_WITH_STDIN = """
            exec 3<&0
            { trap '' HUP; read -r line <&3; exec /bin/sh -c '[ "$PPID" != "$0" ] || kill -INT "$0"' $$; } &
            exec "$@" 3<&- </dev/null
            """;

    private static final boolean ROOT = new UnixSystem().getUid() == 0;
    private static final int NOBODY = 65534;

    /** PostgreSQL refuses to be root. It becomes nobody, but can still pass through root's private folders. */
    private static final List<String> AS_NOBODY = List.of(
            "setpriv",
            "--reuid=" + NOBODY,
            "--regid=" + NOBODY,
            "--clear-groups",
            "--securebits=+no_setuid_fixup",
            "--inh-caps=-all,+dac_override",
            "--ambient-caps=+dac_override");

    private final Path folder;
    private final Path data;
    private final Path bin;
    private final int port;

    PostgresProgram(Path folder) {
        this.folder = folder;
        this.data = folder.resolve("data");
        this.bin = PostgresBinaries.unpackInto(Cache.folder(folder.resolve("cache")));
        stopLeftover();
        this.port = Loopback.rememberedPort(folder.resolve("port"));
    }

    int port() {
        return port;
    }

    /** The cluster appears whole or not at all, so a start that was killed here does no harm. */
    void createClusterIfAbsent(Path passwordFile, ChildLog log) {
        if (Files.exists(data)) {
            return;
        }
        Io.run(() -> {
            Path draft = Files.createTempDirectory(folder, "draft");
            if (ROOT) {
                Files.setAttribute(draft, "unix:uid", NOBODY);
            }
            Process initdb = log.launch(command(
                    List.of(),
                    "initdb",
                    "--pgdata=" + draft,
                    "--username=" + USER,
                    "--pwfile=" + passwordFile,
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale=C",
                    "--locale-provider=builtin",
                    "--builtin-locale=C.UTF-8",
                    "--no-instructions",
                    // Stretching protects weak passwords. This one is random, and every new connection would pay.
                    "--set=scram_iterations=16"));
            if (initdb.onExit().join().exitValue() != 0) {
                Io.delete(draft);
                throw new Failure(ErrorCode.STACK_FAILED, "PostgreSQL could not make its files. " + log.tail());
            }
            Files.move(draft, data, StandardCopyOption.ATOMIC_MOVE);
        });
    }

    @Override
    public ProcessBuilder prepare() {
        stopLeftover();
        return command(
                List.of("/bin/sh", "-c", END_WITH_STDIN, "sh"),
                "postgres",
                "-D",
                data.toString(),
                "--port=" + port,
                "--listen_addresses=" + Loopback.HOST,
                "--unix_socket_directories=",
                "--max_connections=300",
                "--fsync=on",
                "--timezone=UTC");
    }

    /** The server keeps its pid on the first line of this file and its state on the eighth. */
    @Override
    public boolean isReady(long pid) {
        List<String> lines = pidFile();
        return lines.size() >= 8
                && lines.get(0).equals(String.valueOf(pid))
                && lines.get(7).startsWith("ready");
    }

    /** The sessions of a killed server take a moment to notice. */
    @Override
    public boolean isPassing(String output) {
        return output.contains("pre-existing shared memory block");
    }

    /** After a kill or a reboot the noted pid may be anyone's. Only a server on this very folder is ours to stop. */
    private void stopLeftover() {
        pidFile().stream()
                .limit(1)
                .filter(line -> line.matches("\\d{1,10}"))
                .flatMap(line -> ProcessHandle.of(Long.parseLong(line)).stream())
                .filter(this::servesThisCluster)
                .forEach(server -> {
                    server.destroy();
                    Waiting.until(
                            () -> !servesThisCluster(server),
                            () -> "An earlier PostgreSQL (pid " + server.pid() + ") still uses " + data + ".");
                });
        Io.run(() -> Files.deleteIfExists(data.resolve("postmaster.pid")));
    }

    private boolean servesThisCluster(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains("/postgres -D " + data + " --port=");
    }

    private List<String> pidFile() {
        return Io.read(data.resolve("postmaster.pid")).orElse("").lines().toList();
    }

    private ProcessBuilder command(List<String> wrapper, String program, String... arguments) {
        var command = new ArrayList<>(wrapper);
        if (ROOT) {
            command.addAll(AS_NOBODY);
        }
        command.add(bin.resolve(program).toString());
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("TZ", "UTC");
        return builder;
    }
}
