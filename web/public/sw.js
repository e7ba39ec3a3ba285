/** Shows notifications. It caches nothing and answers no request, so no page is ever stale. */

/** The scope is the site's root, which may be under a sub-path. */
const address = (path) => self.registration.scope + path.replace(/^\//, "");

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, path, at } = event.data.json();
  event.waitUntil(
    self.registration.showNotification(title, {
      body,
      icon: address("icon-192.png"),
      badge: address("badge.png"),
      // It replaces an older one about the same page, and still sounds.
      tag: path,
      renotify: true,
      timestamp: Date.parse(at),
      data: address(path),
    }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

async function show(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => each.url === url);
  await (tab ? tab.focus() : self.clients.openWindow(url));
}
