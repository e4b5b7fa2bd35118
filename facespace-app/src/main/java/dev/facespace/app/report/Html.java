package dev.facespace.app.report;

import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** Writes a report's page. It has no script, and its policy lets it load nothing. */
final class Html {
  /** What every page begins with. */
  static final String START = "<!DOCTYPE html>\n<!-- A Facespace report -->\n";

  private static final String STYLE = style();

  static final String POLICY =
      "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; style-src 'sha256-"
          + Base64.getEncoder().encodeToString(DigestUtils.sha256(STYLE))
          + "'";

  private final StringBuilder out = new StringBuilder(START);
  private int figures;

  private Html() {}

  private static String style() {
    StringBuilder light = new StringBuilder();
    StringBuilder dark = new StringBuilder();
    StringBuilder classes = new StringBuilder();
    for (Ink ink : Ink.values()) {
      light.append("--" + ink.key() + ":" + Ink.hex(ink.light) + ";");
      dark.append("--" + ink.key() + ":" + Ink.hex(ink.dark) + ";");
      classes.append(
          ".fill-%1$s{fill:var(--%1$s)}.stroke-%1$s{stroke:var(--%1$s)}".formatted(ink.key()));
    }
    URL file = Objects.requireNonNull(Html.class.getResource("report.css"));
    // A browser hashes the sheet after turning every line end into a line feed.
    String sheet = Uncheck.get(() -> IOUtils.toString(file, StandardCharsets.UTF_8));
    return ":root{%s}@media screen and (prefers-color-scheme:dark){.system{%s}}@media screen{.dark{%s}}%s%s"
        .formatted(light, dark, dark, classes, sheet.replace("\r", ""));
  }

  static String of(Contents page, Report.Theme theme) {
    Html html = new Html();
    html.write(
        """
        <html lang="en" class="%s"><head><meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="%s">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <link rel="icon" href="data:,"><title>%s · Facespace report</title>
        """,
        theme.name().toLowerCase(Locale.ROOT), POLICY, page.title);
    html.out.append("<style>").append(STYLE).append("</style></head><body>\n");
    html.header(page);
    html.write("<main>");
    for (Contents.Section section : page.sections()) {
      html.write(
          "<section><h2>%s</h2><p class=\"lead\">%s</p>\n",
          section.title(), section.introduction());
      section.figures().forEach(html::figure);
      html.write("</section>\n");
    }
    html.write(
        """
        </main><footer><p>This page is complete in itself, and loads nothing. It shows the data that
        it was made from, so share it only as you would share those.
        The option <code>--export</code> writes every figure as PNG, SVG and CSV.</p>
        </footer></body></html>
        """);
    return html.out.toString();
  }

  private void header(Contents page) {
    write("<header><p class=\"kind\">Facespace report</p><h1>%s</h1><dl>", page.title);
    page.facts.forEach((name, value) -> write("<div><dt>%s</dt><dd>%s</dd></div>", name, value));
    write("</dl>");
    if (!page.stages.isEmpty()) {
      write("<details><summary>The stages from a picture to a name</summary><ol>");
      page.stages.forEach(stage -> write("<li>%s</li>", stage));
      write("</ol></details>");
    }
    page.notes.forEach(note -> write("<p class=\"note\">%s</p>", note));
    write("<nav aria-label=\"Figures\"><ol>");
    page.figures().forEach(one -> write("<li><a href=\"#%s\">%s</a></li>", one.id(), one.title()));
    write("</ol></nav></header>\n");
  }

  private void figure(Figure figure) {
    write(
        """
        <figure id="%s"><figcaption><h3><span>%s</span> %s</h3><p class="finding">%s</p><p>%s</p>
        <p class="files"><a download="%s" href="%s">Picture (SVG)</a>
        <a download="%s" href="%s">Numbers (CSV)</a></p></figcaption>
        """,
        figure.id(),
        ++figures,
        figure.title(),
        figure.finding(),
        figure.explanation(),
        figure.file("svg"),
        Markup.address("image/svg+xml", figure.svg()),
        figure.file("csv"),
        Markup.address("text/csv;charset=utf-8", figure.numbers().csv()));
    String layout =
        figure.strips().isEmpty()
            ? figure.charts().size() == 1 ? "chart" : "charts"
            : figure.strips().stream().allMatch(Strip::isShort) ? "short" : "long";
    write("<div class=\"%s\">", layout);
    figure
        .charts()
        .forEach(chart -> out.append(Svg.of(chart, figure.title() + ". " + figure.finding())));
    figure.strips().forEach(strip -> strip(strip, figure.title()));
    write("</div></figure>\n");
  }

  private void strip(Strip strip, String subject) {
    write("<div class=\"strip\">");
    if (!strip.title().isEmpty()) {
      write("<h4>%s</h4>", strip.title());
    }
    for (Captioned tile : strip.tiles()) {
      write(
          "<div><img src=\"%s\" width=\"%s\" height=\"%s\" alt=\"%s\">%s</div>",
          tile.address(),
          tile.picture().width(),
          tile.picture().height(),
          String.join(" ", subject, strip.title(), tile.caption()),
          tile.caption());
    }
    write("</div>");
  }

  /** The values are escaped, so they can be nothing but text. */
  private void write(String markup, Object... values) {
    out.append(
        markup.formatted(Arrays.stream(values).map(v -> Markup.text(v.toString())).toArray()));
  }
}
