package dev.kcp.plugins.storepostgres.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.config.Setting;
import java.net.URL;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    @CsvSource({
        "localhost, true",
        "LocalHost:6432, true",
        "127.0.0.1, true",
        "127.8.0.9:5432, true",
        "[::1], true",
        "[::1]:5432, true",
        "db.example.com, false",
        "localhost.example.com, false",
        "127.0.0.1.example.com, false",
        "db.localhost, false",
        "192.0.2.1, false",
        "[2001:db8::1]:5432, false"
    })
    void onlyLocalhostAndLoopbackAddressesAreThisMachine(String host, boolean expected) {
        assertThat(Address.parse("postgres://ann@" + host + "/kcp")
                        .orElseThrow()
                        .isLoopback())
                .isEqualTo(expected);
    }

    @Test
    void anAddressIsReadBackFromItsUrl() {
        var address = new Address("ann b+c@example.com", "db:6432/kcp", "?sslmode=require");

        assertThat(Address.parse(address.url())).contains(address);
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
