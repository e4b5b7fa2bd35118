package dev.facespace.network;

import dev.facespace.internal.onnx.FreeSize;
import dev.facespace.internal.onnx.ResNet;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** A network that users get from its makers. Each is known by the SHA-256 of its file. */
@SuppressWarnings("ImmutableEnumChecker") // The record holds text and a number.
public enum PublishedNetwork {
  /** The default face finder (Wu, Peng and Yu, 2023). */
  YUNET(
      "YuNet",
      "finds faces",
      "MIT",
      "https://huggingface.co/opencv/face_detection_yunet/resolve/main/",
      new Form(
          "face_detection_yunet_2023mar.onnx",
          232_589,
          "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4")),

  /** The default embedding (King, 2017). */
  RESNET(
      "dlib's ResNet",
      "tells people apart",
      "CC0",
      "https://github.com/davisking/dlib-models/raw/fd81b6308a6a73d4ce08859eb2f4b628a21e27a2/",
      new Form(
          "dlib_face_recognition_resnet_model_v1.dat",
          22_466_066,
          "55533b28a95800a551ba546ba62fe69625c7e95a7061c338adffead08719da30"),
      new Form(
          "dlib_face_recognition_resnet_model_v1.dat.bz2",
          21_428_389,
          "abb1f61041e434465855ce81c2bd546e830d28bcbed8d27ffbe5bb408b11553a")),

  /** OpenCV's embedding (Zhong et al., 2021), which is used only when it is asked for. */
  SFACE(
      "SFace",
      "tells people apart, if it is chosen as the embedding",
      "Apache-2.0",
      "https://huggingface.co/opencv/face_recognition_sface/resolve/main/",
      new Form(
          "face_recognition_sface_2021dec.onnx",
          38_696_353,
          "0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79"));

  /** The networks of the default recipe. */
  public static final List<PublishedNetwork> DEFAULTS = List.of(YUNET, RESNET);

  /** One file that holds a network, plain or packed by bzip2. */
  record Form(String fileName, int bytes, String sha256) {}

  private final String title;
  private final String purpose;
  private final String licence;
  private final String site;
  private final List<Form> forms;

  /** The first form is the plain one, and the last is the one that the site offers. */
  PublishedNetwork(String title, String purpose, String licence, String site, Form... forms) {
    this.title = title;
    this.purpose = purpose;
    this.licence = licence;
    this.site = site;
    this.forms = List.of(forms);
  }

  /** Its name in a sentence. */
  public String title() {
    return title;
  }

  /** What it does, in a few words. */
  public String purpose() {
    return purpose;
  }

  public String licence() {
    return licence;
  }

  /** Where its makers publish it. */
  public URI address() {
    return URI.create(site + offered().fileName());
  }

  /** The size of the download. */
  public int bytes() {
    return offered().bytes();
  }

  List<Form> forms() {
    return forms;
  }

  Form offered() {
    return forms.get(forms.size() - 1);
  }

  /** The contents of the plain file, if these are the contents of any of its forms. */
  Optional<byte[]> verified(byte[] contents) throws IOException {
    String digest = DigestUtils.sha256Hex(contents);
    if (digest.equals(forms.get(0).sha256())) {
      return Optional.of(contents);
    }
    if (!digest.equals(offered().sha256())) {
      return Optional.empty();
    }
    try (InputStream unpacked =
        new BZip2CompressorInputStream(new ByteArrayInputStream(contents))) {
      return Optional.of(unpacked.readAllBytes());
    }
  }

  /** The plain file's contents as ONNX Runtime takes them. */
  byte[] toOnnx(byte[] plain) {
    return switch (this) {
      case YUNET -> FreeSize.of(plain);
      case RESNET -> ResNet.toOnnx(plain);
      case SFACE -> plain;
    };
  }

  /** Its name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
