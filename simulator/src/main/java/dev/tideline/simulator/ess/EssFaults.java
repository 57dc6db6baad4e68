package dev.tideline.simulator.ess;

import dev.tideline.simulator.http.Refusal;
import dev.tideline.simulator.http.Soap;
import dev.tideline.simulator.http.Xml;

/** The faults that the scheduler's service declares. */
final class EssFaults {
    private EssFaults() {}

    static Refusal notFound(String message) {
        return fault("NotFoundException", message);
    }

    static Refusal validation(String message) {
        return fault("ValidationException", message);
    }

    static Refusal illegalState(String message) {
        return fault("IllegalStateException", message);
    }

    private static Refusal fault(String name, String message) {
        return Soap.serverFault(message, EssEndpoint.element(name, Xml.tag("message", message)));
    }
}
