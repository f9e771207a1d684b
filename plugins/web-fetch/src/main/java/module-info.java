import org.jspecify.annotations.NullMarked;

/** Fetches web pages and PDFs, and makes their main content searchable. */
@NullMarked
module dev.kcp.plugins.webfetch {
    requires dev.kcp.api;
    requires java.logging;
    requires okhttp3;
    requires org.apache.fontbox;
    requires org.apache.pdfbox;
    requires org.apache.pdfbox.io;
    requires org.htmlunit.cyberneko;
    requires org.jsoup;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.webfetch.WebFetchPlugin;
}
