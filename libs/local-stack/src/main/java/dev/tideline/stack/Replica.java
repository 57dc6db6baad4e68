package dev.tideline.stack;

import dev.tideline.core.Service;
import java.net.URI;

/** One process of a service. Its address outlasts restarts. */
public record Replica(Service service, URI url, Child process) {}
