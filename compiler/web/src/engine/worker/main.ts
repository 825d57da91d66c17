// A worker. Its first message is the engine, and each later one a job.
import { Bridge } from "./bridge";
import type { Job, News, Start } from "./messages";

const tell = (news: News): void => postMessage(news);

self.onmessage = ({ data }: MessageEvent<Start>) => {
  const bridge = new Bridge(data, (progress) => tell({ progress }));
  self.onmessage = (job: MessageEvent<Job>) => tell({ outcome: bridge.run(job.data) });
};
