package dev.tideline.simulator.ucm;

import dev.tideline.simulator.data.SimulatedClock;
import dev.tideline.simulator.extract.ProducedFile;
import dev.tideline.simulator.extract.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The documents in UCM. */
public final class ContentServer {
    private final SimulatedClock clock;
    private final Map<Long, Document> documents = new ConcurrentHashMap<>();
    private final Map<Path, Long> ids = new ConcurrentHashMap<>();
    private final AtomicLong lastId = new AtomicLong(50_000);
    private volatile Duration indexLag = Duration.ZERO;

    public ContentServer(SimulatedClock clock) {
        this.clock = clock;
    }

    /** How long, by the wall clock, searches miss a new document. It can be fetched by its id at once. */
    public void indexLag(Duration lag) {
        indexLag = lag;
    }

    public List<ProducedFile> files() {
        return live().sorted(Document.order("dID")).map(Document::file).toList();
    }

    public void delete(Predicate<ProducedFile> which) {
        documents.values().removeIf(document -> which.test(document.file()));
    }

    public Target keepingFor(Duration expiry) {
        return new Target() {
            @Override
            public void add(ProducedFile file) {
                long id = idOf(file);
                documents.put(
                        id,
                        new Document(
                                id,
                                file,
                                clock.now(),
                                Instant.now().plus(indexLag),
                                clock.now().plus(expiry)));
            }

            @Override
            public Optional<Long> documentId(ProducedFile file) {
                return Optional.of(idOf(file));
            }

            @Override
            public boolean isUcm() {
                return true;
            }
        };
    }

    Stream<Document> indexed() {
        Instant now = Instant.now();
        return live().filter(document -> !document.searchableFrom().isAfter(now));
    }

    Optional<Document> find(long id) {
        return Optional.ofNullable(documents.get(id))
                .filter(document -> document.expires().isAfter(clock.now()));
    }

    private Stream<Document> live() {
        Instant now = clock.now();
        return documents.values().stream().filter(document -> document.expires().isAfter(now));
    }

    private long idOf(ProducedFile file) {
        return ids.computeIfAbsent(file.path(), path -> lastId.incrementAndGet());
    }
}
