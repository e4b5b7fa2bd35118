package dev.facespace.internal.cli;

import dev.facespace.image.Image;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.apache.commons.io.function.IOConsumer;

/** PNG and GIF files with a comment by which {@link OutputFile} knows them again. */
final class SignedPictures {
  static final String SIGNATURE = "Drawn by Facespace";

  private static final int FRAME_CENTISECONDS = 10;

  private SignedPictures() {}

  static byte[] png(Image picture) {
    return encode(
        "png",
        writer -> {
          IIOMetadataNode text =
              node("tEXt", node("tEXtEntry", Map.of("keyword", "Comment", "value", SIGNATURE)));
          writer.write(described(writer, picture.toBufferedImage(), List.of(text)));
        });
  }

  /** Grey frames of one size, shown over and over. */
  static byte[] gif(List<Image> frames) {
    return encode(
        "gif",
        writer -> {
          writer.prepareWriteSequence(null);
          for (int i = 0; i < frames.size(); i++) {
            writer.writeToSequence(
                described(writer, indexed(frames.get(i)), frameNodes(i == 0)), null);
          }
          writer.endWriteSequence();
        });
  }

  private static List<IIOMetadataNode> frameNodes(boolean first) {
    IIOMetadataNode timing =
        node(
            "GraphicControlExtension",
            Map.of(
                "disposalMethod", "none",
                "userInputFlag", "FALSE",
                "transparentColorFlag", "FALSE",
                "transparentColorIndex", "0",
                "delayTime", String.valueOf(FRAME_CENTISECONDS)));
    IIOMetadataNode loop =
        node(
            "ApplicationExtension",
            Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"));
    loop.setUserObject(new byte[] {1, 0, 0});
    IIOMetadataNode comment = node("CommentExtension", Map.of("value", SIGNATURE));
    return first
        ? List.of(timing, node("ApplicationExtensions", loop), node("CommentExtensions", comment))
        : List.of(timing);
  }

  /** With a palette of the 256 greys, which GIF then keeps exactly. */
  private static BufferedImage indexed(Image frame) {
    byte[] greys = new byte[256];
    IntStream.range(0, greys.length).forEach(level -> greys[level] = (byte) level);
    IndexColorModel palette = new IndexColorModel(8, greys.length, greys, greys, greys);
    return new BufferedImage(palette, frame.toGrey().toBufferedImage().getRaster(), false, null);
  }

  private static byte[] encode(String format, IOConsumer<ImageWriter> encoding) {
    ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      encoding.accept(writer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      writer.dispose();
    }
    return bytes.toByteArray();
  }

  private static IIOImage described(
      ImageWriter writer, BufferedImage picture, List<IIOMetadataNode> nodes) throws IOException {
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(picture), null);
    IIOMetadataNode root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
    nodes.forEach(root::appendChild);
    metadata.mergeTree(metadata.getNativeMetadataFormatName(), root);
    return new IIOImage(picture, null, metadata);
  }

  private static IIOMetadataNode node(String name, Map<String, String> attributes) {
    IIOMetadataNode node = new IIOMetadataNode(name);
    attributes.forEach(node::setAttribute);
    return node;
  }

  private static IIOMetadataNode node(String name, IIOMetadataNode child) {
    IIOMetadataNode node = new IIOMetadataNode(name);
    node.appendChild(child);
    return node;
  }
}
