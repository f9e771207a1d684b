package dev.kcp.plugins.semanticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.kcp.api.Json;
import dev.kcp.api.search.Embedder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.FloatBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * Runs the quantised model all-MiniLM-L6-v2 on ONNX Runtime, and loads it at first use. Each text runs alone, on its
 * caller's thread. The model scales its numbers by the whole batch, so in a batch a vector would depend on its
 * neighbours.
 */
final class MiniLm implements Embedder, AutoCloseable {
    private static final String MODEL = "all-minilm-l6-v2-q";
    private static final int MAX_TOKENS = 256;
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(5);

    record TokenizerFile(Model model) {}

    record Model(Map<String, Integer> vocab) {}

    private final Json json;
    private final InstantSource clock;

    /** Keeps the session open while a call runs, since closing it then would crash the process. */
    private final ReadWriteLock inUse = new ReentrantReadWriteLock();

    private @Nullable OrtSession session;
    private @Nullable WordPiece wordPiece;
    private volatile Instant lastUse = Instant.MIN;
    private volatile boolean closed;

    MiniLm(Json json, InstantSource clock) {
        this.json = json;
        this.clock = clock;
    }

    @Override
    public String model() {
        return MODEL;
    }

    @Override
    public float[] embed(String text) throws IOException, OrtException {
        long[] tokens = wordPiece().tokens(text, MAX_TOKENS);
        var attended = new long[tokens.length];
        Arrays.fill(attended, 1);
        inUse.readLock().lock();
        try (OnnxTensor ids = tensor(tokens);
                OnnxTensor mask = tensor(attended);
                OnnxTensor types = tensor(new long[tokens.length]);
                OrtSession.Result result =
                        session().run(Map.of("input_ids", ids, "attention_mask", mask, "token_type_ids", types))) {
            FloatBuffer byToken = ((OnnxTensor) result.get(0)).getFloatBuffer();
            var sum = new float[byToken.remaining() / tokens.length];
            while (byToken.hasRemaining()) {
                for (int n = 0; n < sum.length; n++) {
                    sum[n] += byToken.get();
                }
            }
            return sum;
        } finally {
            inUse.readLock().unlock();
        }
    }

    synchronized WordPiece wordPiece() throws IOException {
        lastUse = clock.instant();
        if (wordPiece == null) {
            wordPiece = new WordPiece(json.read(new String(resource("-tokenizer.json"), UTF_8), TokenizerFile.class)
                    .model()
                    .vocab());
        }
        return wordPiece;
    }

    void unloadIfIdle() throws OrtException {
        if (lastUse.isBefore(clock.instant().minus(IDLE_TIMEOUT))) {
            unload();
        }
    }

    @Override
    public void close() throws OrtException {
        closed = true;
        unload();
    }

    private void unload() throws OrtException {
        inUse.writeLock().lock();
        try {
            synchronized (this) {
                try (OrtSession _ = session) {
                    session = null;
                    wordPiece = null;
                }
            }
        } finally {
            inUse.writeLock().unlock();
        }
    }

    private synchronized OrtSession session() throws IOException, OrtException {
        if (closed) {
            throw new IOException("the plugin has stopped");
        }
        if (session == null) {
            try (var options = new OrtSession.SessionOptions()) {
                options.setIntraOpNumThreads(1);
                // The runtime would otherwise keep a memory plan for each length of text.
                options.setMemoryPatternOptimization(false);
                session = OrtEnvironment.getEnvironment().createSession(resource(".onnx"), options);
            }
        }
        return session;
    }

    private static OnnxTensor tensor(long[] values) throws OrtException {
        return OnnxTensor.createTensor(OrtEnvironment.getEnvironment(), new long[][] {values});
    }

    private static byte[] resource(String suffix) throws IOException {
        try (InputStream in = Objects.requireNonNull(
                MiniLm.class.getResourceAsStream(MODEL + suffix), "the jar has no " + MODEL + suffix)) {
            return in.readAllBytes();
        }
    }
}
