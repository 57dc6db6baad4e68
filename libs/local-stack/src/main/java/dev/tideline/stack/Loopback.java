package dev.tideline.stack;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Free ports on the only address that the stack listens on. */
final class Loopback {
    static final String HOST = "127.0.0.1";

    /** A port stays free until its child has started, so the system could offer it twice. */
    private static final Set<Integer> HANDED_OUT = ConcurrentHashMap.newKeySet();

    private Loopback() {}

    static int freePort() {
        while (true) {
            int port = Io.get(() -> bind(0));
            if (HANDED_OUT.add(port)) {
                return port;
            }
        }
    }

    /** The port noted in the file if it is still free, or else a new one, which is noted. */
    static int rememberedPort(Path note) {
        int port = Io.read(note)
                .filter(text -> text.matches("[1-9]\\d{3,4}"))
                .map(Integer::valueOf)
                .filter(Loopback::isFree)
                .orElseGet(Loopback::freePort);
        HANDED_OUT.add(port);
        Io.writePrivately(note, String.valueOf(port));
        return port;
    }

    static boolean isListening(int port) {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }

    private static boolean isFree(int port) {
        try {
            return bind(port) == port;
        } catch (IOException taken) {
            return false;
        }
    }

    private static int bind(int port) throws IOException {
        try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
