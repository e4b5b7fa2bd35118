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
 * network expects: by {@code Framing.EMBEDDING} for the bundled one. Immutable and thread-safe.
 *
 * <p>The bundled network is dlib's ResNet (King, 2017, after He et al., 2016).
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
   * The bundled ResNet: 128 values, averaged over the face and its mirror image. A dark face is
   * brightened first. The network is loaded when first used.
   */
  public static Embedding resNet() {
    return new Embedding(Embedding::runResNet, "resnet", "The ResNet");
  }

  private static float[] runResNet(Image picture) {
    Image face = Exposure.lifted(picture.resize(RESNET_SIZE));
    float[] sum = Installed.open(PublishedNetwork.RESNET).run(face).get(0);
    float[] mirrored = Installed.open(PublishedNetwork.RESNET).run(face.mirrored()).get(0);
    for (int i = 0; i < sum.length; i++) {
      sum[i] += mirrored[i];
    }
    return sum;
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
