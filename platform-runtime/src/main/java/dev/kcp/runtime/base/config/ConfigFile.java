package dev.kcp.runtime.base.config;

import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.FileStamp;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** {@code config.yaml}, read again whenever it has changed. The file is optional. */
public final class ConfigFile implements Config {
    private static final int MAX_FILE_BYTES = 256 * 1024;

    private final Path file;
    private FileStamp stamp = FileStamp.ABSENT;
    private volatile ConfigText current = ConfigText.EMPTY;

    public ConfigFile(Path file) {
        this.file = file;
    }

    /** Looks at the file, and returns the same instance as before unless it has changed. */
    public synchronized ConfigText refresh() {
        FileStamp now = FileStamp.of(file);
        if (!now.equals(stamp)) {
            stamp = now;
            current = now.equals(FileStamp.ABSENT) ? ConfigText.EMPTY : read(now);
        }
        return current;
    }

    /** The file as of the last {@link #refresh}. */
    public ConfigText current() {
        return current;
    }

    @Override
    public <T> T get(Setting<T> setting) {
        return current.get(setting);
    }

    /** One line that names the file, the line and the cause. */
    public String describe(ConfigText.Mistake mistake) {
        return file + ":" + mistake.line() + ": " + mistake.cause();
    }

    /** Checks the values and writes them, in one atomic step. */
    public synchronized void set(Setting<?> setting, List<String> values) throws IOException {
        ConfigText config = refresh();
        ConfigText.Mistake syntaxError = config.syntaxError();
        if (syntaxError != null) {
            throw new BadInputException(describe(syntaxError));
        }
        Optional<String> rejection = ConfigText.rejection(setting, values);
        if (rejection.isPresent()) {
            throw new BadInputException(rejection.get());
        }
        PrivateFiles.replace(
                file,
                ConfigEditor.set(config, setting.key(), values, setting.defaultValue() instanceof List<?>)
                        .orElseThrow(() -> new BadInputException("cannot set " + setting.key()
                                + " without disturbing the layout of " + file + "; edit the file by hand")));
        refresh();
    }

    /** Sets a value, unless the user has set one or it is the default. */
    public synchronized Offer offer(Setting<?> setting, List<String> values) {
        if (refresh().isSet(setting)
                || (ConfigText.rejection(setting, values).isEmpty()
                        && setting.parse(values).equals(setting.defaultValue()))) {
            return Offer.KEPT;
        }
        try {
            set(setting, values);
            return Offer.SET;
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be written: " + Text.cause(e));
        }
    }

    private ConfigText read(FileStamp now) {
        if (now.size() > MAX_FILE_BYTES) {
            return ConfigText.unreadable(1, "the file is over 256 KB; shorten it");
        }
        try (Reader reader = new UnicodeReader(Files.newInputStream(file))) {
            return ConfigParser.parse(reader.readAllAsString());
        } catch (CharacterCodingException _) {
            return ConfigText.unreadable(1, "the file is not UTF-8 text; save it as that");
        } catch (IOException e) {
            return ConfigText.unreadable(1, "the file cannot be read (" + Text.cause(e) + ")");
        }
    }
}
