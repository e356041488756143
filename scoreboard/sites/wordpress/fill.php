<?php
// Fills the site, plants its faults, and writes the truth about both.
$_SERVER['HTTP_HOST'] = 'localhost:8081';
require 'www/wp-load.php';
require ABSPATH . 'wp-admin/includes/admin.php';
wp_set_current_user(1);
kses_remove_filters();
mt_srand(1);

function truth(...$words) {
    file_put_contents(getenv('TRUTH'), implode(' ', $words) . "\n", FILE_APPEND);
}

function words($count) {
    $all = explode(' ', 'fern moss soil shade frond spore water light garden winter spring root leaf pot mulch compost'
        . ' seed stone path pond slug frost bloom prune divide');
    return implode(' ', array_map(fn() => $all[mt_rand(0, 24)], range(1, $count)));
}

function add_page($title, $content, $parent = 0) {
    return wp_insert_post(['post_type' => 'page', 'post_status' => 'publish', 'post_title' => $title,
        'post_content' => $content, 'post_parent' => $parent]);
}

function append($post, $html) {
    wp_update_post(['ID' => $post, 'post_content' => get_post($post)->post_content . $html]);
}

function add_photo($post, $number) {
    $file = wp_upload_dir('2020/01')['path'] . "/photo$number.jpg";
    $image = imagecreatetruecolor(1200, 800);
    imagefill($image, 0, 0, mt_rand(0, 0xffffff));
    imagejpeg($image, $file);
    $photo = wp_insert_attachment(['post_mime_type' => 'image/jpeg', 'post_title' => "Photo $number"], $file, $post);
    wp_update_attachment_metadata($photo, wp_generate_attachment_metadata($photo, $file));
    set_post_thumbnail($post, $photo);
    append($post, "[gallery ids=\"$photo\"]");
}

function add_menu($name, $links) {
    $menu = wp_create_nav_menu($name);
    foreach ($links as $title => $url) {
        wp_update_nav_menu_item($menu, 0,
            ['menu-item-title' => $title, 'menu-item-url' => $url, 'menu-item-status' => 'publish']);
    }
    return $menu;
}

// The content. No URL may depend on the day of the run.
$home = WP_HOME;
$pretty = (bool) get_option('permalink_structure');
wp_update_post(['ID' => 1, 'post_date' => '2022-10-01 12:00:00', 'post_date_gmt' => '2022-10-01 12:00:00']);
$categories = array_map('wp_create_category', ['Care', 'News', 'Species', 'Design', 'Events']);
$about = add_page('About', words(80) . '<h2 id="team">Team</h2>');
$services = add_page('Services', words(80));
$planting = add_page('Planting', words(80), $services);
$contact = add_page('Contact', words(30) . ' <a href="mailto:hello@example.com">mail</a>');
$terms = add_page('Terms', words(90));
$landing = add_page('Old landing page', words(60));
$german = add_page('Ueber uns', words(50));
$sample = get_page_by_path('sample-page')->ID;
append($about, '<a href="' . get_permalink($services) . '">our services</a>');
$in_menu = [$about, $services, $planting, $contact];
if ($argv[1]) {
    update_option('show_on_front', 'page');
    update_option('page_on_front', add_page('Welcome', words(80)));
    update_option('page_for_posts', $in_menu[] = add_page('Blog', ''));
}

$articles = [];
for ($n = 0; $n < 110; $n++) {
    $content = '<p>' . words(120) . '</p>';
    if ($n > 3 && $n % 3 == 0) {
        $earlier = $articles[mt_rand(0, $n - 1)];
        $content .= '<p>See <a href="' . get_permalink($earlier) . '">' . get_the_title($earlier) . '</a></p>';
    }
    $articles[] = $article = wp_insert_post(['post_status' => 'publish', 'post_title' => ucfirst(words(3)),
        'post_content' => $content, 'post_date' => date('Y-m-d H:i:s', 1577880000 + $n * 9 * 86400),
        'post_category' => [$categories[$n % 5]], 'tags_input' => explode(' ', words(2))]);
    foreach ($n % 4 ? [] : [0, 1, 2] as $reader) {
        wp_insert_comment(['comment_post_ID' => $article, 'comment_author' => "Reader $reader", 'comment_approved' => 1,
            'comment_author_email' => "reader$reader@example.com", 'comment_content' => words(15)]);
    }
    if ($n % 15 == 0) add_photo($article, $n);
}
append($articles[70], '<a href="https://partner.example/ferns">a partner</a>');
append($articles[72], '<!--nextpage--><p>' . words(60) . '</p>');

set_theme_mod('nav_menu_locations', [
    'primary' => add_menu('Main', array_combine(array_map('get_the_title', $in_menu), array_map('get_permalink', $in_menu))),
    'footer' => add_menu('Foot', ['Terms' => get_permalink($terms), 'Jobs' => "$home/jobs/"]),
]);
if (wp_is_block_theme()) {  // which has no places for those menus
    truth('quirk orphan,sitemap/unlinked /author/* /?author=*');  // nor does it link to authors
    $item = fn($page) => '<!-- wp:navigation-link '
        . json_encode(['label' => get_the_title($page), 'url' => get_permalink($page)], JSON_UNESCAPED_SLASHES) . ' /-->';
    wp_insert_post(['post_type' => 'wp_navigation', 'post_status' => 'publish', 'post_title' => 'Main',
        'post_content' => implode(array_map($item, $in_menu))]);
    file_put_contents(get_theme_file_path('parts/footer.html'),
        '<a href="' . get_permalink($terms) . "\">Terms</a> <a href=\"$home/jobs/\">Jobs</a>");
}
update_option('widget_calendar', [2 => ['title' => ''], '_multiwidget' => 1]);
update_option('widget_meta', [2 => ['title' => ''], '_multiwidget' => 1]);
update_option('sidebars_widgets', ['array_version' => 3,
    'sidebar-1' => ['block-2', 'block-3', 'block-4', 'block-5', 'block-6', 'calendar-2', 'meta-2']]);

// Faults in links.
function plant_link($name, $post, $href, ...$reported_as) {
    append($post, "<a href=\"$href\">see this</a>");
    truth('fault', $name, '*', ...($reported_as ?: [$href]));
}

// WordPress redirects this to the page.
$untidy = fn($page) => $pretty ? rtrim(get_permalink($page), '/') : "$home/index.php?page_id=$page";

truth('fault dead-link-in-footer * /jobs/');
plant_link('dead-link', $articles[5], '/no-such-page/');
plant_link('dead-anchor', $articles[14], get_permalink($about) . '#staff');
plant_link('no-scheme', $articles[20], 'www.example.org/ferns', '*/www.example.org/ferns');
plant_link('redirect', $articles[26], $untidy($contact));
plant_link('guessed-page', $articles[31], '/plant/');
plant_link('dead-pdf', $articles[37], '/wp-content/uploads/price-list.pdf');
plant_link('deleted-post', $articles[44], '/?p=99999');
// With the sample page's link to /wp-admin/, it makes one row, which is the login form's.
plant_link('admin-link', $articles[50], '/wp-admin/post.php?post=5&action=edit', '/wp-admin/post.php*', '/wp-login.php');
plant_link('no-host', $articles[61], 'http://');
plant_link('draft-preview', $articles[66], '/?page_id=3&preview=true');
plant_link('relative-link', $articles[108], 'contact/', $pretty ? get_permalink($articles[108]) . 'contact/' : '/contact/');
plant_link('dead-link-on-orphan', $landing, '/lost-from-orphan/');
append($articles[61], '<a href="">see this</a>');
truth('fault empty-href markup', get_permalink($articles[61]));
append($articles[9], '<img src="/wp-content/uploads/2020/01/gone.jpg" alt="A fern">');
truth('fault dead-image * /wp-content/uploads/2020/01/gone.jpg');
append($articles[55], '<img src="data:image/gif;base64,R0lGODlhAQABAAAAACw=" class="lazyload" alt="A fern"'
    . ' data-src="/wp-content/uploads/lazy-gone.jpg">');
truth('fault dead-lazy-image * /wp-content/uploads/lazy-gone.jpg');
truth('fault orphan orphan,sitemap/unlinked', get_permalink($landing));
truth('fault orphan-sample-page orphan,sitemap/unlinked', get_permalink($sample));

// Faults in what search engines read.
update_post_meta($articles[10], 'canonical', "$home/");
truth('fault canonical-home canonical', get_permalink($articles[10]));
update_post_meta($articles[11], 'canonical', "$home/canonical-gone/");
truth('fault canonical-dead * /canonical-gone/');
update_post_meta($articles[12], 'canonical', $untidy($about));
truth('fault canonical-redirect canonical,redirect', $untidy($about), get_permalink($articles[12]));
update_post_meta($articles[13], 'canonical', get_permalink($articles[16]));
update_post_meta($articles[16], 'canonical', get_permalink($articles[13]));
truth('fault canonical-loop canonical', get_permalink($articles[13]), get_permalink($articles[16]));
update_post_meta($services, 'head', '<meta name="robots" content="noindex">');
truth('fault noindex-in-menu noindex', get_permalink($services));
update_post_meta($contact, 'noindex_header', 1);
truth('fault noindex-header noindex', get_permalink($contact));
$translation = fn($code, $url) => "<link rel='alternate' hreflang='$code' href='$url'>";
update_post_meta($about, 'head', $translation('de', get_permalink($german)) . $translation('en-UK', get_permalink($about))
    . $translation('fr', "$home/fr/a-propos/") . "<meta property='og:image' content='$home/wp-content/uploads/og-gone.jpg'>");
truth('fault hreflang-no-return hreflang/no_return_link', get_permalink($german), get_permalink($about));
truth('fault hreflang-code hreflang/code', get_permalink($about));
truth('fault hreflang-dead * /fr/a-propos/');
truth('fault dead-og-image * /wp-content/uploads/og-gone.jpg');
truth('quirk orphan,sitemap/unlinked', get_permalink($german));  // only hreflang leads there
flush_rewrite_rules(false);

// A post belongs under the page that lists the posts, and a page under the parent that it was given.
$posts_page = $argv[1] ? get_permalink(get_option('page_for_posts')) : "$home/";
truth('page /');
foreach (get_posts(['post_type' => ['post', 'page'], 'numberposts' => -1, 'exclude' => [get_option('page_on_front')]]) as $each) {
    if (in_array($each->ID, [$landing, $sample, $german])) truth('page', get_permalink($each));
    elseif ($each->post_type == 'post') truth('page', get_permalink($each), $posts_page);
    else truth('page', get_permalink($each), $each->post_parent ? get_permalink($each->post_parent) : '/');
}
