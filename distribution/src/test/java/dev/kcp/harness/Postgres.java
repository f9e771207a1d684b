package dev.kcp.harness;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A database of its own, set up for a team, on the server of {@code distribution/tools/with-postgres}. */
public final class Postgres {
    public static final int PORT = Integer.parseInt(
            requireNonNull(System.getenv("KCP_TEST_PG_PORT"), "run this under distribution/tools/with-postgres"));

    private static final Path JAR = Sandbox.APP
            .resolve("../../../plugins/store-postgres/target/store-postgres.jar")
            .normalize();

    public final String database = "kcp_" + UUID.randomUUID().toString().substring(0, 8);

    private final Sandbox sandbox;

    /** Takes where to run {@code psql} and {@code kcp team setup}. */
    public Postgres(Sandbox sandbox) throws Exception {
        this.sandbox = sandbox;
        psql("admin", "postgres", "CREATE DATABASE " + database).ok();
        dropIn(sandbox);
        admin(sandbox.kcp("team", "setup").ok());
    }

    /** The role of a member. Roles belong to the whole server, so the name has the database's in it. */
    public String role(String name) {
        return name + "_" + database;
    }

    public static String password(String role) {
        return role.equals("admin")
                ? System.getenv("KCP_TEST_PG_PASSWORD")
                : "tusk" + Integer.toHexString(role.hashCode()) + "ivory";
    }

    /** Makes a home a member, as its user and an administrator would. Returns the URL. */
    public String join(Sandbox member, String name, int port) throws Exception {
        String role = role(name);
        admin("CREATE ROLE " + role + " LOGIN PASSWORD '" + password(role) + "' IN ROLE kcp_member");
        dropIn(member);
        Files.writeString(
                member.home.resolve(".pgpass"),
                "127.0.0.1:" + port + ":" + database + ":" + role + ":" + password(role) + "\r\n");
        String url = "postgres://" + role + "@127.0.0.1:" + port + "/" + database;
        member.kcp("config", "set", "team.url", url).ok();
        return url;
    }

    /** What a script prints, without headings. */
    public String admin(String script) throws Exception {
        return psql("admin", database, script).ok().strip();
    }

    public Result as(String name, String script) throws Exception {
        return psql(role(name), database, script);
    }

    private Result psql(String role, String in, String script) throws Exception {
        Path input = Files.writeString(Files.createTempFile(sandbox.root, "script", ""), script);
        Path errors = Files.createTempFile(sandbox.root, "errors", "");
        ProcessBuilder builder = sandbox.builder(List.of(
                System.getenv("KCP_TEST_PG_BIN") + "/psql",
                "-XAtq",
                "-v",
                "ON_ERROR_STOP=1",
                "-h",
                "127.0.0.1",
                "-p",
                Integer.toString(PORT),
                "-U",
                role,
                in));
        builder.environment()
                .putAll(Map.of(
                        "PGPASSWORD",
                        password(role),
                        "PGOPTIONS",
                        "-c search_path=kcp_team,public",
                        "PGCLIENTENCODING",
                        "UTF8"));
        Process psql = builder.redirectInput(input.toFile())
                .redirectError(errors.toFile())
                .start();
        byte[] out = psql.getInputStream().readAllBytes();
        return new Result(psql.waitFor(), out, Files.readString(errors));
    }

    private static void dropIn(Sandbox home) throws IOException {
        Path jar = Files.createDirectories(home.kcpHome().resolve("plugins")).resolve(JAR.getFileName());
        if (Files.notExists(jar)) {
            Files.copy(JAR, jar);
        }
    }
}
