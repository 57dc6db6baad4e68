package dev.tideline.simulator.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The 205 standard data stores, in groups of four dependency levels. The names are Oracle's; the columns are not. */
public final class Catalog {
    /** The usual choice for a test: one key column, {@code InvoiceId}, and {@code LastUpdateDate}. */
    public static final String INVOICES = "FscmTopModelAM.FinExtractAM.ApBiccExtractAM.InvoiceHeaderExtractPVO";

    public static final String SUPPLIERS = "FscmTopModelAM.PrcExtractAM.PozBiccExtractAM.SupplierExtractPVO";
    public static final String WITH_COMPOSITE_KEY = "FscmTopModelAM.FinExtractAM.ApBiccExtractAM.InvoiceLineExtractPVO";
    public static final String WITH_TWO_LAST_UPDATES =
            "FscmTopModelAM.PrcExtractAM.PozBiccExtractAM.SupplierSiteExtractPVO";
    public static final String WITHOUT_LAST_UPDATE =
            "FscmTopModelAM.ScmExtractAM.WshBiccExtractAM.ShippingCostExtractPVO";
    public static final String WITHOUT_KEY = "FscmTopModelAM.DooTopAM.TotalDefinition";

    /** Stores, by full name, that are loaded after those of the groups they depend on. */
    public record Group(String name, List<String> dependsOn, List<String> stores) {}

    private final List<Group> groups = new ArrayList<>();
    private final List<StoreDefinition> stores = new ArrayList<>();

    private Catalog() {}

    public static Catalog standard() {
        try (InputStream in = Objects.requireNonNull(Catalog.class.getResourceAsStream("catalog.txt"))) {
            var catalog = new Catalog();
            String text = new String(in.readAllBytes(), UTF_8).replaceAll("(?m)^#.*\\R", "");
            Arrays.stream(text.strip().split("\\R\\R", -1)).forEach(catalog::addGroup);
            return catalog;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each group comes after those that it depends on. */
    public List<Group> groups() {
        return List.copyOf(groups);
    }

    public List<String> storeNames() {
        return stores.stream().map(StoreDefinition::name).toList();
    }

    /** The stores with real-world durations and row counts, dealt out by the seed. */
    public List<StoreDefinition> stores(long seed, long rowCap) {
        List<Double> sizes = JobSizes.strata(stores.size(), seed);
        return IntStream.range(0, stores.size())
                .mapToObj(i -> stores.get(i)
                        .withDuration(JobSizes.duration(sizes.get(i)))
                        .withGeneratedRows(Math.min(rowCap, JobSizes.rows(sizes.get(i)))))
                .toList();
    }

    private void addGroup(String paragraph) {
        List<String> lines = paragraph.lines().toList();
        List<String> heading = words(lines.get(0));
        var names = new ArrayList<String>();
        String module = "";
        for (String line : lines.subList(1, lines.size())) {
            List<String> words = words(line);
            if (line.startsWith(" ")) {
                String name = "FscmTopModelAM." + module + "." + words.get(0);
                names.add(name);
                stores.add(StoreDefinition.of(
                        name, CatalogColumns.of(words.get(0), words.subList(1, words.size()), heading.size() == 1)));
            } else {
                module = words.get(0);
            }
        }
        groups.add(new Group(heading.get(0), heading.subList(1, heading.size()), List.copyOf(names)));
    }

    private static List<String> words(String line) {
        return List.of(line.strip().split("[:, ]+", -1));
    }
}
