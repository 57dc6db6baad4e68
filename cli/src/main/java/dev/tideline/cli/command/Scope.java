package dev.tideline.cli.command;

import dev.tideline.core.api.RunRequest;
import dev.tideline.core.event.TablePlanned;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The tables that a run covers: all that are named in any of these ways. */
final class Scope {
    @Option(names = "--table", paramLabel = "NAME", description = "This table. May be repeated.")
    List<String> tables = new ArrayList<>();

    @Option(names = "--group", paramLabel = "NAME", description = "This group's tables. May be repeated.")
    List<String> groups = new ArrayList<>();

    @Option(names = "--source", paramLabel = "NAME", description = "This source's tables. May be repeated.")
    List<String> sources = new ArrayList<>();

    boolean isEmpty() {
        return tables.isEmpty() && groups.isEmpty() && sources.isEmpty();
    }

    RunRequest request(String key, boolean force, TablePlanned.Instruction instruction) {
        return new RunRequest(key, tables, groups, sources, force, instruction);
    }
}
