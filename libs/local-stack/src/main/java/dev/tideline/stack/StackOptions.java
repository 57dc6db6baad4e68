package dev.tideline.stack;

import dev.tideline.core.Service;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * How to start a local stack.
 *
 * @param config must exist by the time that the services start
 * @param environment given to every service, over anything that the stack sets
 * @param progress gets lines for a person to read, from any thread
 */
public record StackOptions(
        Path home,
        Path config,
        Map<Service, Integer> replicas,
        Map<String, String> environment,
        Map<Service, List<String>> jvmOptions,
        Consumer<String> progress) {

    public static StackOptions of(Path home, Path config) {
        return new StackOptions(home, config, Map.of(), Map.of(), Map.of(), line -> {});
    }

    public StackOptions withReplicas(Service service, int count) {
        if (count < 1) {
            throw new IllegalArgumentException("The " + service + " needs at least one replica, not " + count);
        }
        return new StackOptions(
                home, config, plus(replicas, Map.of(service, count)), environment, jvmOptions, progress);
    }

    public StackOptions withEnvironment(Map<String, String> more) {
        return new StackOptions(home, config, replicas, plus(environment, more), jvmOptions, progress);
    }

    /** These follow the stack's own options, so a heap size here wins. */
    public StackOptions withJvmOptions(Service service, String... options) {
        return new StackOptions(
                home, config, replicas, environment, plus(jvmOptions, Map.of(service, List.of(options))), progress);
    }

    public StackOptions withProgress(Consumer<String> listener) {
        return new StackOptions(home, config, replicas, environment, jvmOptions, listener);
    }

    @Override
    public String toString() {
        return "StackOptions[home=" + home + ", config=" + config + "]";
    }

    private static <K, V> Map<K, V> plus(Map<K, V> map, Map<K, V> more) {
        var both = new HashMap<>(map);
        both.putAll(more);
        return Map.copyOf(both);
    }
}
