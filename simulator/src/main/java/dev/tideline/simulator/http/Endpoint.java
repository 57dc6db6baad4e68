package dev.tideline.simulator.http;

import java.io.IOException;

/** Answers calls. Throwing an {@link IOException} closes the connection without another byte. */
@FunctionalInterface
public interface Endpoint {
    void answer(Call call) throws IOException, InterruptedException;
}
