/** Fetching the site's own files, and handing files to the user. */

const DATASETS = import.meta.glob<string>("../../datasets/*.txt", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

export async function fetchOwn(address: string): Promise<Blob> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok)
    throw new Error("a part of this page did not load. Check the connection, or reload the page");
  return response.blob();
}

/** The puzzles of an embedded dataset. */
export function fetchDataset(name: string): Promise<Blob> {
  return fetchOwn(DATASETS[`../../datasets/${name}.txt`] ?? name);
}

export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function svgAddress(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: svgAddress(svg) });
  await image.decode();
  // Twice the natural size is sharp on any screen, but browsers limit a canvas.
  const scale = Math.min(2, 4096 / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
