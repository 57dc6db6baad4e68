package dev.tideline.runtime;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tideline.core.Json;
import dev.tideline.core.config.Config;
import dev.tideline.core.config.ConfigFile;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Clock;

/** Hands the plain-Java parts to the container. The configuration is read once, at start. */
final class Beans {
    private Beans() {}

    @Produces
    @Singleton
    static Config config() {
        return ConfigFile.load(Path.of(Settings.required("config")));
    }

    @Produces
    @Singleton
    static Settings settings(Config config) {
        return Settings.of(config);
    }

    @Produces
    @Singleton
    static Clock clock() {
        return Clock.systemUTC();
    }

    @Produces
    @Singleton
    static ObjectMapper json() {
        return Json.MAPPER;
    }
}
