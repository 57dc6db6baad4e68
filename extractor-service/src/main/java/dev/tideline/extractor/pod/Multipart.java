package dev.tideline.extractor.pod;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.james.mime4j.MimeException;
import org.apache.james.mime4j.stream.EntityState;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.james.mime4j.stream.MimeTokenStream;
import org.apache.james.mime4j.stream.RecursionMode;

/** The parts of a {@code multipart/related} reply, one after another. */
final class Multipart {
    private static final Pattern START = Pattern.compile("(?i)[;\\s]start\\s*=\\s*\"?([^\";]+)");

    /** Strict, so that a reply without its last boundary is an error. */
    private static final MimeConfig CONFIG =
            MimeConfig.custom().setMaxContentLen(-1).setStrictParsing(true).build();

    private final MimeTokenStream tokens = new MimeTokenStream(CONFIG);
    private final Optional<String> rootId;
    private boolean first = true;

    record Part(String id, boolean isRoot, InputStream body) {}

    Multipart(String contentType, InputStream body) {
        Matcher start = START.matcher(contentType);
        rootId = start.find() ? Optional.of(bare(start.group(1))) : Optional.empty();
        tokens.setRecursionMode(RecursionMode.M_NO_RECURSE);
        tokens.parseHeadless(body, contentType);
    }

    Part next() throws IOException {
        String id = "";
        try {
            for (var state = tokens.next(); state != EntityState.T_END_OF_STREAM; state = tokens.next()) {
                if (state == EntityState.T_FIELD && tokens.getField().getName().equalsIgnoreCase("Content-ID")) {
                    id = bare(tokens.getField().getBody());
                } else if (state == EntityState.T_BODY) {
                    boolean isRoot = rootId.isPresent() ? rootId.get().equals(id) : first;
                    first = false;
                    return new Part(id, isRoot, tokens.getDecodedInputStream());
                }
            }
        } catch (MimeException e) {
            throw new IOException(e.getMessage(), e);
        }
        throw new IOException("a part is missing");
    }

    private static String bare(String id) {
        return id.strip().replaceAll("^<|>$", "");
    }
}
