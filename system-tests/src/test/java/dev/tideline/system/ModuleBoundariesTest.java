package dev.tideline.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ModuleBoundariesTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importPaths(Stream.of(
                            "libs/core",
                            "libs/storage",
                            "libs/runtime",
                            "libs/local-stack",
                            "planner-service",
                            "extractor-service",
                            "delivery-service",
                            "verifier-service",
                            "simulator",
                            "cli")
                    .map(module -> Path.of("..", module, "target/classes"))
                    .toList());

    @Test
    void eachModuleIsUsedOnlyByThoseMeantTo() {
        var modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : List.of(
                "core",
                "storage",
                "runtime",
                "stack",
                "planner",
                "extractor",
                "delivery",
                "verifier",
                "simulator",
                "cli")) {
            modules = modules.layer(module).definedBy("dev.tideline." + module + "..");
        }
        for (String program : List.of("planner", "extractor", "delivery", "verifier", "cli")) {
            modules = modules.whereLayer(program).mayNotBeAccessedByAnyLayer();
        }
        modules.whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("simulator")
                .mayNotAccessAnyLayer()
                .whereLayer("simulator")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("stack")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("storage")
                .mayOnlyBeAccessedByLayers("extractor", "delivery", "verifier")
                .whereLayer("runtime")
                .mayOnlyBeAccessedByLayers("planner", "extractor", "delivery", "verifier")
                .check(PRODUCT);
    }

    @Test
    void theFrameworkStaysAtTheEdge() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.tideline.core..",
                        "dev.tideline.storage..",
                        "dev.tideline.cli..",
                        "dev.tideline.planner.plan..",
                        "dev.tideline.delivery.catchup..",
                        "dev.tideline.delivery.table..",
                        "dev.tideline.verifier.verdict..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.quarkus..", "jakarta..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheRuntimeSpeaksKafka() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.tideline.runtime..", "dev.tideline.stack..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "org.eclipse.microprofile.reactive..")
                .check(PRODUCT);
    }
}
