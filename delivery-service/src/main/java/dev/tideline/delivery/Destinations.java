package dev.tideline.delivery;

import dev.tideline.core.config.Config;
import dev.tideline.core.config.DestinationConfig;
import dev.tideline.delivery.destination.Destination;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** The file's destinations, opened once. This is the one place that knows every kind. */
@Singleton
public class Destinations {
    private final Map<String, Destination> byName = new LinkedHashMap<>();

    Destinations(Config config) {
        config.destinations().forEach((name, destination) -> byName.put(name, open(destination)));
    }

    public Destination get(String name) {
        return Objects.requireNonNull(byName.get(name), name);
    }

    @PreDestroy
    void close() {
        byName.values().forEach(Destination::close);
    }

    private Destination open(DestinationConfig destination) {
        throw new IllegalArgumentException("No destination is of the kind of " + destination.name());
    }
}
