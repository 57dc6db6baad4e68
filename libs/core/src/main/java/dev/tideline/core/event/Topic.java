package dev.tideline.core.event;

import dev.tideline.core.Service;
import dev.tideline.core.Word;

/** The Kafka topics. */
public enum Topic implements Word {
    PLANNED(Service.PLANNER),
    DUE(Service.PLANNER),
    FIRED(Service.EXTRACTOR),
    DELIVERED(Service.DELIVERY),
    REPORTED(Service.VERIFIER);

    private final Service publisher;

    Topic(Service publisher) {
        this.publisher = publisher;
    }

    public Service publisher() {
        return publisher;
    }

    public String kafkaName() {
        return "tideline." + word();
    }
}
