package dev.kcp.runtime.store.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    /** Made up, and put together at run time so that no scanner takes this file for a leak. */
    private static final String BODY = "Zz9MadeUp0".repeat(4);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ghp_",
                "github_pat_",
                "glpat-",
                "sk-ant-api03-",
                "sk-",
                "sk_live_",
                "xoxb-",
                "AIza",
                "npm_",
                "hf_",
                "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0."
            })
    void aKnownTokenShapeIsMaskedWherever(String prefix) {
        assertThat(Secrets.mask("got " + prefix + BODY + ", fine")).isEqualTo("got [masked], fine");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '~', textBlock = """
            PGPASSWORD=madeup psql -h db                    ==> PGPASSWORD=[masked] psql -h db
            export DB_PASS='made up'                        ==> export DB_PASS='[masked]'
            {"apiKey": "made\\"up", "n": 1}                 ==> {"apiKey": "[masked]", "n": 1}
            {\\"client_secret\\":\\"madeup\\"}              ==> {\\"client_secret\\":\\"[masked]\\"}
            spring.datasource.password: madeup              ==> spring.datasource.password: [masked]
            aws_secret_access_key = made/up+1               ==> aws_secret_access_key = [masked]
            GITHUB_TOKEN=madeup gh pr list                  ==> GITHUB_TOKEN=[masked] gh pr list
            tool --password madeup --verbose                ==> tool --password [masked] --verbose
            tool --api-key=madeup                           ==> tool --api-key=[masked]
            postgres://app:made@up@db:5432/shop             ==> postgres://app:[masked]@db:5432/shop
            https://h.example/a?access_token=madeup&page=2  ==> https://h.example/a?access_token=[masked]&page=2
            curl -H "Authorization: Basic bWFkZTp1cA==" h   ==> curl -H "Authorization: Basic [masked]" h
            > X-Api-Key: madeup                             ==> > X-Api-Key: [masked]
            Cookie: sid=madeup; theme=dark                  ==> Cookie: [masked]
            curl -s -u me:madeup h                          ==> curl -s -u me:[masked] h
            mysql -u root -pmadeup shop                     ==> mysql -u root -p[masked] shop
            docker login -u me -p madeup                    ==> docker login -u me -p [masked]
            <password>madeup</password>                     ==> <password>[masked]</password>
            postgres://app:made/up+1@db/shop                ==> postgres://app:[masked]@db/shop
            password: made up words                         ==> password: [masked]
            Cookie: a="b"; sid=madeup                       ==> Cookie: [masked]
            {"name": "DB_PASSWORD", "value": "madeup"}      ==> {"name": "DB_PASSWORD", "value": "[masked]"}
            password: str = "madeup"                        ==> password: str = "[masked]"
            define('DB_PASSWORD', 'madeup');                ==> define('DB_PASSWORD', '[masked]');
            ENV DB_PASSWORD madeup                          ==> ENV DB_PASSWORD [masked]
            SHOP_KEY=madeup1 ./run                          ==> SHOP_KEY=[masked] ./run
            keytool -list -storepass madeup                 ==> keytool -list -storepass [masked]
            openssl enc -pass pass:madeup                   ==> openssl enc -pass pass:[masked]
            echo madeup | tool login --password-stdin       ==> echo [masked] | tool login --password-stdin
            **Password:** madeup                            ==> **Password:** [masked]
            - **api_key**: `madeup`                         ==> - **api_key**: `[masked]`
            /in?back=%2F%3Faccess_token%3Dmadeup%26a%3D1    ==> /in?back=%2F%3Faccess_token%3D[masked]%26a%3D1
            ALTER USER a PASSWORD 'madeup';                 ==> ALTER USER a PASSWORD '[masked]';
            """)
    void aNamedSecretIsMaskedAndTheRestStaysSearchable(String text, String masked) {
        assertThat(Secrets.mask(text)).isEqualTo(masked);
        assertThat(Secrets.mask(masked)).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SyntaxError: Unexpected token: }", "max_tokens=4096", "--- PASS: TestAdd (0.00s)",
                        "PWD=/home/dev/shop", "PGPASSWORD=$DB_PASSWORD psql", "cat: /etc/passwd: Permission denied",
                "password = request.getPassword();", "if (password == null)",
                        "tests/test_auth.py::test_password PASSED", "docker run -u 1000:1000 -p 80:80 app",
                        "mkdir -p src", "http://localhost:8080/a@b",
                "git@host.example:team/shop.git", "task-runner-0123456789abcdef0123456789", "Enter password:",
                        "commit 4f1c9a0b7e3d2f5a6c8b9d0e1f2a3b4c5d6e7f80"
            })
    void ordinaryOutputIsLeftExact(String text) {
        assertThat(Secrets.mask(text)).isSameAs(text);
    }

    @Test
    void aPrivateKeyIsMaskedAndLaterLinesKeepTheirNumbers() {
        String begin = "-----BEGIN RSA " + "PRIVATE KEY-----\n";
        String whole = begin + (BODY + "\n").repeat(30) + "QQ==\n-----END RSA PRIVATE KEY-----\nafter\n";
        assertThat(Secrets.mask(whole))
                .doesNotContain("MadeUp", "QQ==")
                .hasLineCount((int) whole.lines().count())
                .endsWith("KEY-----\nafter\n");
        assertThat(Secrets.mask(begin + BODY + "\n" + BODY + "\nthe output was cut"))
                .doesNotContain("MadeUp")
                .endsWith("the output was cut");
        assertThat(Secrets.mask(whole.replaceAll("(?m)^", "-")))
                .as("removed in a diff")
                .doesNotContain("MadeUp");
        assertThat(Secrets.mask(whole.replace("\n", "\\n"))).doesNotContain("MadeUp");
    }

    @Test
    void theEndOfAPrivateKeyIsMaskedWithoutItsStart() {
        String end = "-----END RSA " + "PRIVATE KEY-----\n";

        assertThat(Secrets.mask("before\n" + BODY + "\n" + BODY + "\nQQ==\n" + end + "after"))
                .isEqualTo("before\n[masked]\n\n\n" + end + "after");
        assertThat(Secrets.mask("It ends\nso\n" + end)).isEqualTo("It ends\nso\n" + end);
    }

    @Test
    void aYamlListOfSecretsIsMaskedAndAListOfRecordsIsNot() {
        assertThat(Secrets.mask("api_key:\n  - made\n  - up\nnext: kept"))
                .isEqualTo("api_key:\n  - [masked]\n  - [masked]\nnext: kept");
        assertThat(Secrets.mask("secret:\n  - name: tls\n")).isEqualTo("secret:\n  - name: tls\n");
    }

    @Test
    void aColourCodeDoesNotHideASecret() {
        assertThat(Secrets.mask("\033[32mghp_" + BODY + "\033[0m")).isEqualTo("\033[32m[masked]\033[0m");
    }

    @Test
    void aColourCodeBetweenANameAndItsValueDoesNotEither() {
        assertThat(
                        Secrets.mask(
                                "DB_\033[01;31m\033[KPASSWORD\033[m=madeup \033[34m\"secret\"\033[0m: \033[32m\"madeup\"\033[0m"))
                .isEqualTo(
                        "DB_\033[01;31m\033[KPASSWORD\033[m=[masked] \033[34m\"secret\"\033[0m: \033[32m\"[masked]\"\033[0m");
    }

    @Test
    void yamlValuesOnLinesOfTheirOwnAreMasked() {
        String masked =
                Secrets.mask("- name: API_SECRET\n  value: madeup\n  password: |\n    made\n    up\n  next: kept\n");
        assertThat(masked)
                .isEqualTo("- name: API_SECRET\n  value: [masked]\n  password: |\n    [masked]\n\n  next: kept\n");
        assertThat(Secrets.mask(masked)).isEqualTo(masked);
    }

    @Test
    void aFieldIsJudgedByItsNameAndItsValue() {
        assertThat(Secrets.isSecretField("password", "changeme")).isTrue();
        assertThat(Secrets.isSecretField("API Key", BODY)).isTrue();
        assertThat(Secrets.isSecretField("cookie", "sid=madeup; theme=dark")).isTrue();
        assertThat(Secrets.isSecretField("Authorization", "Basic bWFkZTp1cA==")).isTrue();
        assertThat(Secrets.isSecretField("password", "${DB_PASSWORD}")).isFalse();
        assertThat(Secrets.isSecretField("password_file", "db.txt")).isFalse();
        assertThat(Secrets.isSecretField("", BODY)).isFalse();
    }

    @Test
    void aValueIsMaskedToItsEndHoweverLong() {
        String value = BODY.repeat(500);
        assertThat(Secrets.mask("token=" + value + " next")).isEqualTo("token=[masked] next");
        assertThat(Secrets.mask("{\"secret\": \"" + value + "\"}")).isEqualTo("{\"secret\": \"[masked]\"}");
    }

    @Test
    void bytesThatAreNotTextStayExact() {
        assertThat(Secrets.mask("\u00ff\u00fe password=madeup \u00e4".getBytes(ISO_8859_1)))
                .isEqualTo("\u00ff\u00fe password=[masked] \u00e4".getBytes(ISO_8859_1));
    }

    @Test
    void anyTextCanBeMaskedAndKeepsItsLines() {
        var random = new Random(5);
        List<String> pieces = List.of(
                "password",
                "token",
                "Authorization",
                "=",
                ":",
                "\"",
                "'",
                "\\",
                " ",
                "\n",
                "://",
                "@",
                "--",
                "a1",
                "curl ",
                " -u",
                "(",
                ")",
                "Bearer ",
                "|",
                "\033[0m");
        for (int run = 0; run < 50_000; run++) {
            String text = random.ints(random.nextInt(10), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            assertThat(Secrets.mask(text).split("\n", -1)).as(text).hasSameSizeAs(text.split("\n", -1));
        }
    }
}
