package dev.tideline.extractor.pod;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Decodes the text of an XML element piece by piece, as the parser reads it. */
final class Base64Text extends InputStream {
    private final XMLStreamReader reader;
    private final StringBuilder undecoded = new StringBuilder();
    private InputStream decoded = InputStream.nullInputStream();

    private Base64Text(XMLStreamReader reader) {
        this.reader = reader;
    }

    /** @param reader at the element's first text, or at its end */
    static InputStream decode(XMLStreamReader reader) {
        return new Base64Text(reader);
    }

    @Override
    public int read() throws IOException {
        return refill() ? decoded.read() : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        return refill() ? decoded.read(into, offset, length) : -1;
    }

    private boolean refill() throws IOException {
        try {
            while (decoded.available() == 0 && reader.isCharacters()) {
                reader.getText().chars().filter(c -> c > ' ').forEach(undecoded::appendCodePoint);
                reader.next();
                int whole = reader.isCharacters() ? undecoded.length() & ~3 : undecoded.length();
                decoded = new ByteArrayInputStream(Base64.getDecoder().decode(undecoded.substring(0, whole)));
                undecoded.delete(0, whole);
            }
        } catch (XMLStreamException | IllegalArgumentException e) {
            throw new IOException("the file's base64 text is cut short or damaged", e);
        }
        return decoded.available() > 0;
    }
}
