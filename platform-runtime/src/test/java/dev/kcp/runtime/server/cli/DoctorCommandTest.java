package dev.kcp.runtime.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.install.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;

class DoctorCommandTest {
    @Test
    void eachFixStandsUnderItsFindingWithOneLabel() {
        String table = DoctorCommand.table(List.of(
                Finding.fault("install", "not registered", "Run: kcp install"),
                Finding.warning("stores", "set aside", "Delete the file."),
                Finding.ok("config", "the defaults")));

        assertThat(table).isEqualTo("""
                FAULT    install  not registered
                                  Run: kcp install
                WARNING  stores   set aside
                                  Fix: Delete the file.
                ok       config   the defaults""");
    }
}
