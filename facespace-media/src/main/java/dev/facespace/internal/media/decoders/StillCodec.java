package dev.facespace.internal.media.decoders;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AV1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_HEVC;
import static org.bytedeco.ffmpeg.global.avcodec.AV_INPUT_BUFFER_PADDING_SIZE;
import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_MPEG;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_mallocz;

import dev.facespace.image.Format;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.image.UnreadablePictureException;
import dev.facespace.internal.media.Converter;
import dev.facespace.internal.media.Ffmpeg;
import dev.facespace.internal.media.decoders.HeifFile.Item;
import dev.facespace.internal.media.decoders.HeifFile.Part;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.BytePointer;

/** Decodes one HEVC or AV1 picture to RGB, on the calling thread. */
final class StillCodec implements AutoCloseable {
  private final Format format;
  private final AVCodec codec;
  private final AVCodecContext decoder;
  private final AVPacket packet = av_packet_alloc();
  private final AVFrame frame = av_frame_alloc();
  private final Converter converter = new Converter();

  private StillCodec(int codecId, Format format) {
    this.format = format;
    codec = avcodec_find_decoder(codecId);
    decoder = avcodec_alloc_context3(codec).thread_count(1).max_pixels(Image.MAX_PIXELS);
    decoder.log_level_offset(Ffmpeg.UNHEARD);
  }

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
    try (StillCodec codec = new StillCodec(hevc ? AV_CODEC_ID_HEVC : AV_CODEC_ID_AV1, format)) {
      item.property("hvcC").ifPresent(codec::configure);
      codec.decode(data);
      colours(item).or(() -> colours(whole)).ifPresent(codec::declare);
      if (whole.isAlpha()) {
        // Opacity spans all levels, whatever the coded picture says.
        codec.frame.color_range(AVCOL_RANGE_JPEG);
      }
      return codec.toImage();
    }
  }

  private static Optional<ByteBuffer> colours(Item item) {
    return item.properties.stream()
        .filter(part -> part.type().equals("colr") && HeifFile.word(part.body()).equals("nclx"))
        .findFirst()
        .map(Part::body);
  }

  /** The decoder takes over the memory. */
  private void configure(ByteBuffer settings) {
    long padded = settings.limit() + (long) AV_INPUT_BUFFER_PADDING_SIZE;
    BytePointer copy = new BytePointer(av_mallocz(padded)).capacity(padded);
    decoder.extradata(copy).extradata_size(settings.limit());
    copy.asByteBuffer().put(settings);
  }

  private void decode(byte[] data) {
    check(avcodec_open2(decoder, codec, (AVDictionary) null));
    check(av_new_packet(packet, data.length));
    packet.data().put(data);
    check(avcodec_send_packet(decoder, packet));
    check(avcodec_send_packet(decoder, null));
    check(avcodec_receive_frame(decoder, frame));
  }

  /** The container's colour matrix and range overrule those in the coded picture. */
  private void declare(ByteBuffer colours) {
    frame.colorspace(colours.getChar(8));
    frame.color_range(colours.get(10) < 0 ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG);
  }

  private Image toImage() {
    return converter
        .toImage(frame, new Size(frame.width(), frame.height()))
        .orElseThrow(() -> UnreadablePictureException.damaged(format));
  }

  private void check(int status) {
    if (status < 0) {
      throw UnreadablePictureException.damaged(format);
    }
  }

  @Override
  public void close() {
    converter.close();
    av_frame_free(frame);
    av_packet_free(packet);
    avcodec_free_context(decoder);
  }
}
