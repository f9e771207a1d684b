package dev.kcp.plugins.webfetch.content;

import dev.kcp.plugins.webfetch.net.Deadline;
import dev.kcp.plugins.webfetch.net.FetchException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.font.FontMappers;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;

/** The text of a PDF, with a heading for each page. */
final class PdfReader extends PDFTextStripper {
    /** A compressed page can hold far more than any sheet, and each letter is an object until the page ends. */
    private static final int MAX_LETTERS_PER_PAGE = 200_000;

    private static final int MAX_LETTERS = 20_000_000;

    /** PDFBox warns about fonts, which kcp never draws. The field keeps the silenced logger from being garbage collected. */
    private static final Logger LIBRARY_LOG = Logger.getLogger("org.apache");

    static {
        LIBRARY_LOG.setLevel(Level.OFF);
        FontMappers.set(new FallbackFontMapper());
    }

    private final Deadline deadline;
    private int letters;
    private int lettersOnPage;

    private PdfReader(Deadline deadline) {
        this.deadline = deadline;
        setLineSeparator("\n");
        setParagraphEnd("\n");
    }

    static Content read(byte[] bytes, Deadline deadline) {
        try (PDDocument document = Loader.loadPDF(bytes)) {
            var reader = new PdfReader(deadline);
            String text = reader.getText(document).replaceAll("\n{3,}", "\n\n").strip();
            if (reader.letters == 0) {
                throw new FetchException("no readable text was found; the PDF may be a scan");
            }
            String title =
                    Objects.requireNonNullElse(document.getDocumentInformation().getTitle(), "");
            return new Content(title, text + "\n", Content.MARKDOWN);
        } catch (InvalidPasswordException _) {
            throw new FetchException("the PDF needs a password");
        } catch (IOException e) {
            throw new FetchException("the PDF is damaged (" + e.getMessage() + ")");
        }
    }

    @Override
    protected void startPage(PDPage page) throws IOException {
        lettersOnPage = 0;
        output.write("\n\n## Page " + getCurrentPageNo() + "\n\n");
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
        if (deadline.hasPassed() || Thread.currentThread().isInterrupted()) {
            throw deadline.timeout();
        }
        super.processOperator(operator, operands);
    }

    @Override
    protected void processTextPosition(TextPosition letter) {
        if (++letters > MAX_LETTERS || ++lettersOnPage > MAX_LETTERS_PER_PAGE) {
            throw new FetchException("the PDF has over 20 million letters, or over 200,000 on a page");
        }
        super.processTextPosition(letter);
    }
}
