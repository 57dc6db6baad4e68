package dev.tideline.delivery;

import dev.tideline.core.api.CheckReply;
import dev.tideline.core.config.Config;
import dev.tideline.storage.Landing;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Tries a real write at each destination, and in landing. */
@Path("/internal/check")
public class CheckResource {
    private final Config config;
    private final Destinations destinations;
    private final Landing landing;

    CheckResource(Config config, Destinations destinations, Landing landing) {
        this.config = config;
        this.destinations = destinations;
        this.landing = landing;
    }

    @POST
    public CheckReply check() {
        List<CheckReply.Result> results = new ArrayList<>();
        results.add(CheckReply.Result.of("landing", "archive", landing::probe));
        for (String name : config.destinations().keySet()) {
            results.add(CheckReply.Result.of("destination " + name, "write", destinations.get(name)::probe));
        }
        return new CheckReply(results, Map.of());
    }
}
