package dev.tideline.planner.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.config.TableDefinition;
import dev.tideline.testing.RunScript;
import org.junit.jupiter.api.Test;

class DefinitionsTest {
    @Test
    void applyingAFileChangesOnlyWhatChangedInTheFile() {
        TableDefinition lastApplied = table("every: 2h, priority: 1, watermark: Updated");
        TableDefinition editedInTheCatalog = table("every: 24h, priority: 1, watermark: Updated");
        TableDefinition file = table("every: 2h, priority: 5");
        assertThat(Definitions.merge(editedInTheCatalog, lastApplied, file))
                .isEqualTo(table("every: 24h, priority: 5"));
    }

    @Test
    void aDefinitionSurvivesItsColumns() {
        TableDefinition table =
                table("every: 10s, key: [Id, Line], types: {Amount: 'decimal(18,2)'}, mute: ROW_SPIKE, enabled: false");
        assertThat(DefinitionColumns.of(table).toDefinition()).isEqualTo(table);
    }

    private static TableDefinition table(String settings) {
        return RunScript.config("", "g: {source: erp, tables: [{object: M.A, " + settings + "}]}")
                .tables()
                .get(0);
    }
}
