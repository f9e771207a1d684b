package dev.kcp.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiRecordTest {
    @TempDir
    Path folder;

    @Test
    void theApiAndTheTestkitAreAsRecorded() throws Exception {
        for (ApiRecord record : ApiRecord.all(ArchitectureTest.ROOT)) {
            record.check().ifPresent(Assertions::fail);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            interface T { void a(); }                       | interface U {}                                       | T is gone
            interface Own { void a(); }                     | interface Own {}                                     | lost: abstract a(): void
            record T(int a) {}                              | record T(long a) {}                                  | lost: a(): int
            record T(int a) {}                              | record T(int a, int b) {}                            | lost: new(int)
            interface T { java.util.List<String> a(); }     | interface T { java.util.List<Long> a(); }            | lost: abstract a(): List<String>
            interface T { void a(); }                       | interface T { void a() throws Exception; }           | lost: abstract a(): void
            interface T {}                                  | interface T { void a(); }                            | asks more
            interface T {}                                  | interface T extends Runnable {}                      | abstract run()
            interface T extends Runnable {}                 | interface T { void run(); }                          | lost: (is a Runnable)
            interface T { default void a() {} }             | interface T { void a(); }                            | lost: a(): void
            interface T<A> {}                               | interface T<A extends Number> {}                     | lost: (interface<A>)
            interface T {}                                  | sealed interface T {} record A() implements T {}     | lost: (open to plugins)
            abstract class T {}                             | abstract class T { protected abstract void a(); }    | asks more
            class T {}                                      | final class T {}                                     | lost: (open to plugins)
            class T {}                                      | abstract class T {}                                  | lost: (not abstract)
            class T { public void a() {} }                  | class T { protected void a() {} }                    | lost: a(): void
            class T { public void a() {} }                  | class T { public final void a() {} }                 | lost: a(): void
            class T { public void a() {} }                  | class T { public static void a() {} }                | lost: a(): void
            class T { public class In {} }                  | class T { class In {} }                              | T.In is gone
            enum T { A, B }                                 | enum T { A }                                         | lost: static final B
            @interface T {}                                 | @interface T { int a(); }                            | asks more
            sealed interface T {} record A() implements T {} | sealed interface T {} record A() implements T {} record B() implements T {} | lost: (permits
            """)
    void aBreakFailsAndIsRecordedOnlyByForce(String before, String after, String complaint) throws Exception {
        ApiRecord record = changed(before, after);
        String recorded = Files.readString(record.file());

        assertThat(record.check().orElseThrow()).contains("incompatible", complaint);
        assertThat(record.renew(false).orElseThrow()).contains(complaint);
        assertThat(record.file()).hasContent(recorded);
        assertThat(record.renew(true)).isEmpty();
        assertThat(record.check()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            interface T {}              | interface T {} interface U { void a(); }
            interface T {}              | interface T { default void a() {} }
            interface T { void a(); }   | interface T { default void a() {} }
            interface Own {}            | interface Own { void a(); }
            record T(int a) {}          | record T(int a, int b) { public T(int a) { this(a, 0); } }
            final class T {}            | class T {}
            enum T { A }                | enum T { A, B }
            @interface T {}             | @interface T { int a() default 1; }
            """)
    void anAdditionOnlyAsksToBeRecorded(String before, String after) throws Exception {
        ApiRecord record = changed(before, after);

        assertThat(record.check().orElseThrow()).endsWith("run make record-api").doesNotContain("incompatible");
        assertThat(record.renew(false)).isEmpty();
        assertThat(record.check()).isEmpty();
    }

    @Test
    void neitherWhatIsHiddenNorTheLineEndsOfTheRecordMatter() throws Exception {
        ApiRecord record = changed("class T { int a; }", "class T { private void b() {} static class In {} }");
        Files.writeString(
                record.file(), "\uFEFF" + Files.readString(record.file()).replace("\n", "\r\n"));

        assertThat(record.check()).isEmpty();
    }

    @Test
    void aPackageThatIsNoLongerExportedIsGone() throws Exception {
        ApiRecord record = changed("class T {}", "class T {}");
        Sources.compile(record.module(), Map.of("module-info", "module sample {}"));

        assertThat(record.check().orElseThrow()).contains("sample.Api.T is gone");
    }

    /** The record of the earlier types, beside the classes of the later ones. Only kcp implements {@code Own}. */
    private ApiRecord changed(String before, String after) throws Exception {
        ApiRecord earlier = built("before", before);
        assertThat(earlier.renew(false)).isEmpty();
        ApiRecord later = built("after", after);
        Files.copy(earlier.file(), later.file());
        return later;
    }

    private ApiRecord built(String name, String types) throws Exception {
        Sources.compile(folder.resolve(name), Map.of("Api", "package sample; public interface Api { " + types + " }"));
        return new ApiRecord(folder.resolve(name), Set.of("sample.Api.Own"));
    }
}
