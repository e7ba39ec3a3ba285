import { useEffect, useRef, useState, type MouseEvent, type PointerEvent } from "react";
import type { Layout } from "../protocol";
import { CELL } from "./geometry";
import type { Picker } from "./usePicker";

/** A pointer that moves less than this has only clicked. */
const SLACK_PX = 5;
/** A piece is dropped on the nearest cell, if its centre is within this many cell widths. */
const REACH = 0.75;

/**
 * Dragging a piece with a mouse or a finger, as another way to click its cell and then another.
 * `handlers` and `layerRef` go on an element around the cells, and `handRef` on the lifted piece.
 */
export function useDrag(layout: Layout, picker: Picker, canLift: (name: string) => boolean) {
  const layerRef = useRef<SVGGElement>(null);
  const handRef = useRef<SVGGElement>(null);
  const grip = useRef<{ name: string; x: number; y: number }>(null);
  const hasDragged = useRef(false);
  const [lifted, setLifted] = useState<string>();
  const [dropped, setDropped] = useState<string>();

  useEffect(() => {
    // Not every browser heeds `touch-action` inside an SVG, and React's listeners are passive.
    const layer = layerRef.current;
    const holdPage = (event: TouchEvent) => grip.current && event.preventDefault();
    layer?.addEventListener("touchmove", holdPage, { passive: false });
    return () => layer?.removeEventListener("touchmove", holdPage);
  }, []);

  function pointOf({ clientX, clientY }: PointerEvent) {
    const toBoard = layerRef.current?.getScreenCTM()?.inverse();
    return new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  }

  function letGo() {
    grip.current = null;
    setLifted(undefined);
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      const name = (event.target as Element).closest<SVGElement>("[data-cell]")?.dataset.cell;
      letGo();
      hasDragged.current = false;
      if (name === undefined || !event.isPrimary || event.button !== 0 || !canLift(name)) return;
      grip.current = { name, x: event.clientX, y: event.clientY };
    },
    onPointerMove(event: PointerEvent) {
      const held = grip.current;
      if (!held || !event.isPrimary) return;
      if (event.buttons !== 1) return letGo();
      if (!hasDragged.current) {
        if (Math.hypot(event.clientX - held.x, event.clientY - held.y) < SLACK_PX) return;
        hasDragged.current = true;
        event.currentTarget.setPointerCapture(event.pointerId);
        if (picker.picked.at(-1) !== held.name) picker.select([held.name]);
        setLifted(held.name);
      }
      const { x, y } = pointOf(event);
      handRef.current?.setAttribute("transform", `translate(${x} ${y})`);
    },
    onPointerUp(event: PointerEvent) {
      const isDragging = grip.current !== null && hasDragged.current;
      letGo();
      if (!isDragging) return;
      const { x, y } = pointOf(event);
      const away = (spot: { x: number; y: number }) =>
        Math.hypot(spot.x - x / CELL, spot.y - y / CELL);
      const nearest = layout.cells.reduce((best, spot) => (away(spot) < away(best) ? spot : best));
      if (away(nearest) <= REACH && picker.reach(nearest.name)) setDropped(nearest.name);
    },
    onPointerCancel: letGo,
    onClickCapture(event: MouseEvent) {
      if (hasDragged.current && event.detail > 0) event.stopPropagation();
      else setDropped(undefined);
    },
  };

  const isLifted = lifted !== undefined && picker.picked.at(-1) === lifted;
  return { layerRef, handRef, handlers, lifted: isLifted ? lifted : undefined, dropped };
}
