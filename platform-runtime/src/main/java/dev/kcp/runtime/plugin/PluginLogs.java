package dev.kcp.runtime.plugin;

import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.NOP_FallbackServiceProvider;

/** SLF4J for pf4j plugins: what they log goes to the daemon's log. What kcp's own libraries log is dropped. */
public final class PluginLogs extends NOP_FallbackServiceProvider {
    private static final class Forwarder extends LegacyAbstractLogger {
        Forwarder(String name) {
            this.name = name;
        }

        @Override
        protected void handleNormalizedLoggingCall(
                Level level,
                @Nullable Marker marker,
                String pattern,
                Object @Nullable [] arguments,
                @Nullable Throwable thrown) {
            System.getLogger(name)
                    .log(
                            switch (level) {
                                case ERROR -> System.Logger.Level.ERROR;
                                case WARN -> System.Logger.Level.WARNING;
                                default -> System.Logger.Level.INFO;
                            },
                            MessageFormatter.basicArrayFormat(pattern, arguments),
                            thrown);
        }

        @Override
        protected String getFullyQualifiedCallerName() {
            return Forwarder.class.getName();
        }

        @Override
        public boolean isTraceEnabled() {
            return false;
        }

        @Override
        public boolean isDebugEnabled() {
            return false;
        }

        @Override
        public boolean isInfoEnabled() {
            return true;
        }

        @Override
        public boolean isWarnEnabled() {
            return true;
        }

        @Override
        public boolean isErrorEnabled() {
            return true;
        }
    }

    /** Called by the service loader. */
    public PluginLogs() {}

    /** A logger is a plugin's if it is made while a plugin's code runs, and is not named after one of the host's classes. */
    @Override
    public ILoggerFactory getLoggerFactory() {
        ClassLoader host = PluginLogs.class.getClassLoader();
        return name -> !host.equals(Thread.currentThread().getContextClassLoader())
                        && host.getResource(name.replace('.', '/') + ".class") == null
                ? new Forwarder(name)
                : NOPLogger.NOP_LOGGER;
    }
}
