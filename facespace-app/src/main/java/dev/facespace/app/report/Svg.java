package dev.facespace.app.report;

import dev.facespace.app.report.Drawing.Anchor;
import dev.facespace.image.Box;
import dev.facespace.image.Point;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes a drawing as SVG in light colours, with classes by which a page can change them. */
final class Svg {
  private final StringBuilder out = new StringBuilder();

  private Svg() {}

  static String of(Drawing drawing, String description) {
    Svg svg = new Svg();
    svg.open("svg")
        .set("xmlns", "http://www.w3.org/2000/svg")
        .set("viewBox", "0 0 " + drawing.width + " " + drawing.height)
        .set("role", "img")
        .set("aria-label", description)
        .set("font-family", "system-ui, Helvetica, Arial, sans-serif")
        .set("font-size", Drawing.FONT)
        .set("stroke-linejoin", "round")
        .out
        .append('>');
    drawing.shapes().forEach(svg::write);
    return svg.out.append("</svg>").toString();
  }

  private void write(Drawing.Shape shape) {
    if (shape instanceof Drawing.Line line) {
      open("polyline").set("points", points(line.points())).set("fill", "none");
      paint("stroke", line.ink()).set("stroke-width", line.width()).close();
    } else if (shape instanceof Drawing.Area area) {
      open("polygon").set("points", points(area.corners()));
      paint("fill", area.ink()).set("opacity", area.opacity()).close();
    } else if (shape instanceof Drawing.Dot dot) {
      open("circle").set("cx", dot.center().x()).set("cy", dot.center().y()).set("r", dot.radius());
      paint("fill", dot.ink()).set("opacity", dot.opacity()).close();
    } else if (shape instanceof Drawing.Text text) {
      write(text);
    } else if (shape instanceof Drawing.Picture picture) {
      Box box = picture.box();
      open("image").set("x", box.x()).set("y", box.y()).set("width", box.width());
      set("height", box.height()).set("href", picture.tile().address()).close();
    } else if (shape instanceof Drawing.Inset inset) {
      open("g").set("transform", "translate(" + point(inset.corner()) + ")").out.append('>');
      inset.drawing().shapes().forEach(this::write);
      out.append("</g>");
    }
  }

  private void write(Drawing.Text text) {
    open("text").set("x", text.at().x()).set("y", text.at().y()).set("dy", ".35em");
    boolean upright = text.anchor() == Anchor.UPRIGHT;
    if (upright) {
      set("transform", "rotate(-90," + point(text.at()) + ")");
    }
    set("text-anchor", (upright ? Anchor.MIDDLE : text.anchor()).name().toLowerCase(Locale.ROOT));
    paint("fill", text.ink()).out.append('>').append(Markup.text(text.text())).append("</text>");
  }

  private Svg open(String element) {
    out.append('<').append(element);
    return this;
  }

  private void close() {
    out.append("/>");
  }

  private Svg paint(String property, Ink ink) {
    return set(property, Ink.hex(ink.light)).set("class", property + "-" + ink.key());
  }

  private Svg set(String attribute, double value) {
    return set(attribute, number(value));
  }

  private Svg set(String attribute, String value) {
    out.append(' ').append(attribute).append("=\"").append(Markup.text(value)).append('"');
    return this;
  }

  private static String points(List<Point> points) {
    return points.stream().map(Svg::point).collect(Collectors.joining(" "));
  }

  private static String point(Point point) {
    return number(point.x()) + "," + number(point.y());
  }

  private static String number(double value) {
    long hundredths = Math.round(100 * value);
    return hundredths % 100 == 0
        ? Long.toString(hundredths / 100)
        : Double.toString(hundredths / 100.0);
  }
}
