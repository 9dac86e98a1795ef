// The controls of the moving crowd.
import { type Model, makeCreature } from "./creature.js";
import { animate, element, keepDrawn } from "./page.js";
import { Parade, readModel } from "./parade.js";

export function startCrowd(): void {
  const parade = new Parade(element("crowd")), status = element("crowd-status"), time = element("frame-time");
  const [ours, mixer, slider, chooser] = ["with-crowd", "with-mixer", "count", "file"].map((id) => element<HTMLInputElement>(id));
  let model = makeCreature(), shown = "", samples: number[] = [], reported = 0;

  const show = (wanted: Model): void => {
    const settings = `${wanted.scene.uuid} ${slider.value} ${ours.checked}`;
    if (settings !== shown) {
      parade.show(wanted, slider.valueAsNumber, ours.checked);
      [model, shown, samples, time.textContent] = [wanted, settings, [], "–"];
    }
    element("count-value").textContent = slider.value;
    parade.frame(0);
  };
  const tryShowing = async (name: string, get: () => Model | Promise<Model>, done?: string): Promise<void> => {
    try {
      show(await get());
      if (done) status.textContent = done;
    } catch (error) {
      status.textContent = `${name} cannot be played: ${error instanceof Error ? error.message : error}`;
    }
  };
  const open = (file: File | undefined): void => void (file && tryShowing(file.name, () => readModel(file), `This is ${file.name}.`));

  keepDrawn(() => void tryShowing("The crowd", () => model));
  for (const control of [ours, mixer, slider]) control.addEventListener("change", () => tryShowing("The crowd", () => model));
  slider.addEventListener("input", () => (element("count-value").textContent = slider.value));
  chooser.addEventListener("change", () => open(chooser.files?.[0]));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  animate(element("crowd"), element("crowd-play"), (seconds) => {
    // Browsers blur their clocks by up to a millisecond, so this is a mean.
    samples.push(parade.frame(seconds));
    if (samples.length < 4 || performance.now() - reported < 500) return;
    time.textContent = `${(samples.reduce((sum, sample) => sum + sample) / samples.length).toFixed(2)} ms`;
    [samples, reported] = [[], performance.now()];
  });
}
