package dev.tideline.cli.command;

import dev.tideline.cli.output.Exit;
import dev.tideline.cli.output.Grid;
import dev.tideline.cli.output.Line;
import dev.tideline.cli.output.Text;
import dev.tideline.core.api.TableView;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "tables", description = "List the tables with their last outcome.")
final class TablesCommand implements Callable<Integer> {
    private final Invocation invocation;

    TablesCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() {
        return invocation.onAnyStack(planner -> {
            List<TableView> tables = planner.tables();
            invocation.print(tables, tables.isEmpty() ? List.of(Line.plain("No tables.")) : lines(tables));
            return Exit.OK;
        });
    }

    private static List<Line> lines(List<TableView> tables) {
        Grid grid = new Grid("Table", "Group", "Status", "Ended", "Watermark", "Error");
        tables.forEach(table -> grid.add(
                table.definition().name(),
                table.definition().group(),
                status(table),
                Text.time(table.endedOn()),
                table.highWatermark(),
                table.error()));
        return grid.lines();
    }

    private static String status(TableView table) {
        if (!table.definition().enabled()) {
            return "disabled";
        }
        if (table.paused()) {
            return "paused";
        }
        return table.status() == null ? "new" : table.status().word();
    }
}
