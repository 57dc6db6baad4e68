package dev.tideline.simulator.ucm;

import dev.tideline.simulator.extract.ProducedFile;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** A file in UCM. */
record Document(long id, ProducedFile file, Instant checkedIn, Instant searchableFrom, Instant expires) {
    static final List<String> FIELDS =
            List.of("dID", "dDocName", "dDocTitle", "dOriginalName", "dInDate", "dSecurityGroup", "dFileSize");

    static Function<Document, String> field(String name) {
        return switch (name) {
            case "dID" -> document -> Long.toString(document.id);
            case "dDocName" -> document -> "UCMFA" + document.id;
            case "dDocTitle", "dOriginalName" -> document -> document.file.name();
            case "dInDate" ->
                document -> document.checkedIn
                        .truncatedTo(ChronoUnit.SECONDS)
                        .toString()
                        .replace('T', ' ');
            case "dSecurityGroup" -> document -> "OBIAImport";
            case "dFileSize" -> document -> Long.toString(document.file.size());
            default -> throw new IllegalArgumentException("Unknown field " + name);
        };
    }

    static Comparator<Document> order(String name) {
        Comparator<Document> order = switch (name) {
            case "dID" -> Comparator.comparingLong(Document::id);
            case "dInDate" -> Comparator.comparing(Document::checkedIn);
            case "dFileSize" -> Comparator.comparingLong(document -> document.file.size());
            default -> Comparator.comparing(field(name));
        };
        return order.thenComparingLong(Document::id);
    }
}
