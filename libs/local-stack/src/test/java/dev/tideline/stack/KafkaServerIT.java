package dev.tideline.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaServerIT {
    @Test
    void keepsAnAcknowledgedEventThroughAKill(@TempDir Path temp) throws Exception {
        try (KafkaServer kafka = KafkaServer.start(temp.resolve("Zoë's data, 2"))) {
            Map<String, Object> settings = Map.of(
                    "bootstrap.servers", kafka.bootstrapServers(), "group.id", "test", "auto.offset.reset", "earliest");
            try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
                producer.send(new ProducerRecord<>("events", "kept")).get();
            }

            kafka.process().kill();
            kafka.process().awaitReady();

            try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
                consumer.subscribe(List.of("events"));
                assertThat(consumer.poll(Duration.ofMinutes(1)))
                        .extracting(event -> event.value())
                        .containsExactly("kept");
            }
        }
    }
}
