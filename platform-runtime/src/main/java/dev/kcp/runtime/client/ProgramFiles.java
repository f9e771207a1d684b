package dev.kcp.runtime.client;

import java.io.IOException;
import java.io.InputStream;
import java.net.StandardProtocolFamily;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/**
 * Lets a client outlive its own files. A JVM that starts from a cache opens a jar or a native library only when it first
 * needs it, which may be after an uninstall, and a class that has once failed to load fails for good.
 */
final class ProgramFiles {
    private ProgramFiles() {}

    /** Opens the jars and the JDK's libraries that a client uses. An open file can still be read once it is deleted. */
    static void holdOpen() throws IOException {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        // Each jar has a manifest, so listing them opens all. Reading one loads the library that inflates classes.
        for (var manifests = loader.getResources("META-INF/MANIFEST.MF"); manifests.hasMoreElements(); ) {
            try (InputStream manifest = manifests.nextElement().openStream()) {
                manifest.readAllBytes();
            }
        }
        SocketChannel.open(StandardProtocolFamily.UNIX).close();
        Selector.open().close();
    }
}
