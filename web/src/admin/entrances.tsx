/** All that the rest of the app holds of the admins' pages, which are fetched when opened. */
import { Shield } from "lucide-react";
import { lazy, Suspense } from "react";
import { Link } from "wouter";
import { useMe } from "../auth/signIn";
import { Placeholder } from "../ui/Placeholder";
import { useIsAdmin } from "./useIsAdmin";

const AdminScreen = lazy(() => import("./AdminScreen"));

export function LazyAdminScreen() {
  return (
    <Suspense fallback={<Placeholder />}>
      <AdminScreen />
    </Suspense>
  );
}

export function AdminIcon() {
  if (!useIsAdmin()) return null;
  return (
    <Link href="/admin" className="button icon admin" aria-label="Admin" title="Admin">
      <Shield />
    </Link>
  );
}

/** For a profile. One's own leads to `/admin`, for which a phone's top bar has no room. */
export function ModerateLink({ userId }: { userId: string }) {
  const isOwn = useMe().id === userId;
  if (!useIsAdmin()) return null;
  return (
    <Link className="button" href={isOwn ? "/admin" : `/admin/users/${userId}`}>
      <Shield /> {isOwn ? "Admin" : "Moderate"}
    </Link>
  );
}
