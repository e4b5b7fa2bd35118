package dev.facespace.internal.media.decoders;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AV1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_HEVC;
import static org.bytedeco.ffmpeg.global.avcodec.AV_INPUT_BUFFER_PADDING_SIZE;
import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_MPEG;
import static org.bytedeco.ffmpeg.global.avutil.av_mallocz;

import dev.facespace.image.Format;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.image.UnreadablePictureException;
import dev.facespace.internal.media.Codec;
import dev.facespace.internal.media.Ffmpeg;
import dev.facespace.internal.media.decoders.HeifFile.Item;
import dev.facespace.internal.media.decoders.HeifFile.Part;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.BytePointer;

/** Decodes one HEVC or AV1 picture to RGB, on the calling thread. */
final class StillCodec {
  private StillCodec() {}

  /** A coded item as it is stored. It is a tile of {@code whole}, or the same item. */
  static Image decode(Item item, Item whole, Format format) {
    boolean hevc = item.type.equals("hvc1");
    byte[] data = item.data();
    if (data.length == 0 || !(hevc || item.type.equals("av01"))) {
      throw UnreadablePictureException.damaged(format);
    }
    item.property("ispe")
        .ifPresent(in -> UnreadablePictureException.checkSize(in.getInt(4), in.getInt(8)));
    Ffmpeg.load();
    try (Codec codec = new Codec(avcodec_find_decoder(hevc ? AV_CODEC_ID_HEVC : AV_CODEC_ID_AV1))) {
      item.property("hvcC").ifPresent(settings -> configure(codec.context(), settings));
      if (!decodes(codec, data)) {
        throw UnreadablePictureException.damaged(format);
      }
      AVFrame frame = codec.frame();
      colours(item).or(() -> colours(whole)).ifPresent(colours -> declare(frame, colours));
      if (whole.isAlpha()) {
        // Opacity spans all levels, whatever the coded picture says.
        frame.color_range(AVCOL_RANGE_JPEG);
      }
      return codec
          .converter()
          .toImage(frame, new Size(frame.width(), frame.height()))
          .orElseThrow(() -> UnreadablePictureException.damaged(format));
    }
  }

  private static Optional<ByteBuffer> colours(Item item) {
    return item.properties.stream()
        .filter(part -> part.type().equals("colr") && HeifFile.word(part.body()).equals("nclx"))
        .findFirst()
        .map(Part::body);
  }

  /** The decoder takes over the memory. */
  private static void configure(AVCodecContext decoder, ByteBuffer settings) {
    long padded = settings.limit() + (long) AV_INPUT_BUFFER_PADDING_SIZE;
    BytePointer copy = new BytePointer(av_mallocz(padded)).capacity(padded);
    decoder.extradata(copy).extradata_size(settings.limit());
    copy.asByteBuffer().put(settings);
  }

  /** Whether the codec's frame now holds the picture. */
  private static boolean decodes(Codec codec, byte[] data) {
    AVCodecContext decoder = codec.context().thread_count(1).max_pixels(Image.MAX_PIXELS);
    if (avcodec_open2(decoder, null, (AVDictionary) null) < 0
        || av_new_packet(codec.packet(), data.length) < 0) {
      return false;
    }
    codec.packet().data().put(data);
    return avcodec_send_packet(decoder, codec.packet()) >= 0
        && avcodec_send_packet(decoder, null) >= 0
        && avcodec_receive_frame(decoder, codec.frame()) >= 0;
  }

  /** The container's colour matrix and range overrule those in the coded picture. */
  private static void declare(AVFrame frame, ByteBuffer colours) {
    frame.colorspace(colours.getChar(8));
    frame.color_range(colours.get(10) < 0 ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG);
  }
}
