package dev.kcp.plugins.storepostgres.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.config.Setting;
import java.net.URL;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    private static final Setting<String> URL = Address.setting("team.url", "");

    @Test
    void anAddressNamesARoleAPlaceAndOptionsOfTls() {
        assertThat(
                        Address.parse(
                                "POSTGRESQL://ann%40example.com@db.example.com:6432/kcp?sslmode=verify-full&sslrootcert=/etc/ca.pem"))
                .contains(new Address(
                        "ann@example.com", "db.example.com:6432/kcp", "?sslmode=verify-full&sslrootcert=/etc/ca.pem"));
        assertThat(Address.parse("postgres://[::1]/kcp")).contains(new Address(null, "[::1]/kcp", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres://ann:hunter2@db/kcp",
                "postgres://db/kcp?password=hunter2",
                "postgres://db/kcp?sslmode=require&socketFactory=x",
                "postgres://db",
                "db/kcp"
            })
    void aPasswordOrAnyOtherOptionIsRefused(String text) {
        assertThatThrownBy(() -> URL.parse(List.of(text)))
                .hasMessageContaining("~/.pgpass")
                .hasMessageNotContaining("hunter2");
    }
}
