package dev.facespace.feature;

import dev.facespace.FacespaceException;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.network.Exposure;
import dev.facespace.internal.network.Installed;
import dev.facespace.internal.network.Network;
import dev.facespace.network.PixelScaling;
import dev.facespace.network.PublishedNetwork;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A neural network's description of a face, scaled to unit length. Pictures must be aligned as the
 * network expects: by {@code Framing.EMBEDDING} for the ResNet, and by {@code FivePoints} for most
 * others. Immutable and thread-safe.
 *
 * <p>The default network is dlib's ResNet (King, 2017, after He et al., 2016).
 */
public final class Embedding implements FeatureExtractor {
  private static final Size RESNET_SIZE = new Size(150, 150);

  private final Function<Image, float[]> network;
  private final String description;
  private final String name;

  private Embedding(Function<Image, float[]> network, String description, String name) {
    this.network = network;
    this.description = description;
    this.name = name;
  }

  /**
   * dlib's ResNet: 128 values, averaged over the face and its mirror image. A dark face is
   * brightened first. The network is downloaded or loaded when first used.
   */
  public static Embedding resNet() {
    return new Embedding(Embedding::runResNet, "resnet", "The ResNet");
  }

  private static float[] runResNet(Image picture) {
    Image face = Exposure.lifted(picture.resize(RESNET_SIZE));
    return withMirror(view -> Installed.open(PublishedNetwork.RESNET).run(view).get(0), face);
  }

  private static float[] withMirror(Function<Image, float[]> network, Image face) {
    float[] sum = network.apply(face);
    float[] mirrored = network.apply(face.mirrored());
    for (int i = 0; i < sum.length; i++) {
      sum[i] += mirrored[i];
    }
    return sum;
  }

  /** OpenCV's SFace: 128 values. The network is downloaded or loaded when first used. */
  public static Embedding sFace() {
    return new Embedding(
        picture -> Installed.open(PublishedNetwork.SFACE).run(picture).get(0), "sface", "SFace");
  }

  /** A user's model that takes RGB pixels from −1 to 1. */
  public static Embedding onnx(byte[] model, String nameForErrors) {
    return onnx(model, nameForErrors, PixelScaling.SIGNED);
  }

  /**
   * A user's model, whole in one file. It takes one float picture of 1 or 3 channels, channels
   * first or last, in a batch of fixed or free size, and its first float output is the embedding.
   *
   * @throws FacespaceException if it is no such model
   */
  public static Embedding onnx(byte[] model, String nameForErrors, PixelScaling scaling) {
    Network network = Network.embedding(model, nameForErrors, scaling);
    String description =
        "onnx(sha256 %s, %s less %s over %s)"
            .formatted(
                DigestUtils.sha256Hex(model),
                scaling.blueFirst() ? "BGR" : "RGB",
                scaling.means(),
                scaling.divisors());
    return new Embedding(picture -> network.run(picture).get(0), description, nameForErrors);
  }

  /**
   * Averaged over the face and its mirror image. That takes twice as long, and helps most with
   * profiles.
   */
  public Embedding mirrored() {
    return new Embedding(
        face -> withMirror(network, face), description + " and its mirror image", name);
  }

  @Override
  public float[] extract(Image picture) {
    float[] values = network.apply(picture);
    double squares = 0;
    for (double value : values) {
      squares += value * value;
    }
    if (!Double.isFinite(squares)) {
      throw new FacespaceException(
          name + " gave values that are not finite. Check the model and its pixel scaling.");
    }
    double length = squares > 0 ? Math.sqrt(squares) : 1;
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (values[i] / length);
    }
    return values;
  }

  @Override
  public String describe() {
    return description;
  }
}
