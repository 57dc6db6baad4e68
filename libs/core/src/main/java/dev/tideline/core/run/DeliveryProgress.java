package dev.tideline.core.run;

import org.jspecify.annotations.Nullable;

/**
 * One table at one destination.
 *
 * @param blockedBy the failed table at the root of a block
 */
public record DeliveryProgress(
        DeliveryStatus status, @Nullable String blockedBy) {
    static DeliveryProgress of(DeliveryStatus status) {
        return new DeliveryProgress(status, null);
    }
}
