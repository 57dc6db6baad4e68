package dev.tideline.core.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A mapping in the file, with its merge keys applied. The keys that a reader asks for are the known ones. */
final class Section {
    private final Setting self;
    private final Map<String, Setting> entries = new LinkedHashMap<>();
    private final Set<String> known = new LinkedHashSet<>();
    private boolean understood = true;

    Section(Setting self) {
        this.self = self;
        if (self.node() instanceof MappingNode mapping) {
            collect(mapping, Collections.newSetFromMap(new IdentityHashMap<>()));
        } else if (self.isPresent()) {
            self.reject("must be a mapping: lines of the form key: value");
            understood = false;
        }
    }

    Setting get(String key) {
        known.add(key);
        Setting found = entries.get(key);
        return found != null ? found : self.child(key, null, self.line());
    }

    Setting require(String key) {
        Setting setting = get(key);
        if (!setting.isPresent() && !setting.isBlank()) {
            reject("needs " + key);
        }
        return setting;
    }

    /** Those of the keys that have a value. */
    List<String> present(String... keys) {
        return Stream.of(keys).filter(key -> get(key).isPresent()).toList();
    }

    Map<String, Setting> entries() {
        return entries;
    }

    Setting self() {
        return self;
    }

    void reject(String complaint) {
        if (understood) {
            self.reject(complaint);
        }
    }

    /** For when a mistake leaves it open which keys belong here. */
    void giveUp() {
        understood = false;
    }

    void rejectUnknownKeys() {
        entries.forEach((key, setting) -> {
            if (understood && !known.contains(key)) {
                at(setting.line()).reject(unknown(key, setting));
            }
        });
    }

    private String unknown(String key, Setting setting) {
        // {password: ab,cd} and {password:abcd} both turn part of a secret into a key without a value.
        if (!Names.isPlain(key) || !setting.isPresent()) {
            return "has an unknown key here. Put a space after each colon, and quotes round a value with a comma. "
                    + Names.hint(key, known);
        }
        return "has an unknown key, " + key + ". " + Names.hint(key, known);
    }

    private void collect(MappingNode mapping, Set<Node> merged) {
        if (!merged.add(mapping)) {
            return;
        }
        Map<String, Integer> lines = new HashMap<>();
        List<Setting> bases = new ArrayList<>();
        for (NodeTuple entry : mapping.getValue()) {
            int line = Setting.lineOf(entry.getKeyNode());
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                at(line).reject("has a list or a mapping where a key belongs");
                continue;
            }
            Setting setting = self.child(key.getValue(), entry.getValueNode(), line);
            Integer first = lines.putIfAbsent(key.getValue(), line);
            if (first != null) {
                String name = Names.isPlain(key.getValue()) && setting.isPresent() ? key.getValue() : "this key";
                at(line).reject("has " + name + " twice. The first is on line " + first);
            } else if (key.getTag().equals(Tag.MERGE)) {
                bases.addAll(setting.items());
            } else {
                entries.putIfAbsent(key.getValue(), setting);
            }
        }
        for (Setting base : bases) {
            if (base.node() instanceof MappingNode inherited) {
                collect(inherited, merged);
            } else {
                base.reject("must refer to a mapping");
            }
        }
    }

    private Setting at(int line) {
        return new Setting(self.path(), self.node(), line, self.context());
    }
}
